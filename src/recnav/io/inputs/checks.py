"""Whether the links that a reading gives bear it out."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from numpy.typing import NDArray

from recnav.errors import Option
from recnav.io.inputs import names
from recnav.io.inputs.raw import RawLinks, encode
from recnav.io.tables.first_row import HEADER_OR_DATA
from recnav.io.tables.header import name_key
from recnav.io.tables.table import Table

Readings = list[tuple[str, object]]


def checked_links(
    raw: RawLinks,
    table: Table,
    used: list[int | None] | list[int],
    kind: str | None,
    *,
    own_kind: str = "links",
    has_ranks: bool = False,
    is_wide: bool = False,
) -> RawLinks:
    """A doubt is a question to the user. Where they named the `kind`, it is only a note.

    Unless the table `is_wide`, it has one row for each link. `used` starts with the source.
    """
    if not len(raw.sources):
        return raw
    _check_first_row(raw, table, is_wide)
    notes = list(raw.notes)
    for doubt, readings in _doubts(raw, table, used, has_ranks, is_wide):
        if readings is None:
            notes.append(f"{doubt}.")
        elif kind is None:
            as_is = ("To read it as it is", Option("kind", own_kind))
            raise table.question(doubt, [*readings, as_is])
        else:
            notes.append(f"{doubt[0].upper()}{doubt[1:]}.")
    return replace(raw, notes=tuple(notes))


def ranks_repeat(sources: NDArray[np.integer], ranks: NDArray[np.number]) -> bool:
    """Whether a list has a rank twice."""
    keys = np.sort(sources * (np.ptp(ranks) + 1.0) + ranks)
    return bool((keys[1:] == keys[:-1]).any())


def _doubts(
    raw: RawLinks, table: Table, used: list, has_ranks: bool, is_wide: bool
) -> Iterator[tuple[str, Readings | None]]:
    """Each with the other readings that would explain it, or None if it is only worth a note."""
    size = len(raw.ids)
    has_list, is_target = (np.bincount(x, minlength=size) > 0 for x in (raw.sources, raw.targets))
    has_list |= ~is_target | (is_wide and np.arange(size) < len(table))
    matched = int((has_list & is_target).sum())
    # Letter case, leading zeros and a last slash are what programs change in an id.
    if len(strangers := raw.ids.filter(~has_list)):
        bare = pc.utf8_rtrim(pc.utf8_ltrim(pc.utf8_lower(raw.ids), "0"), "/")
        twins = strangers.filter(pc.is_in(bare.filter(~has_list), bare.filter(has_list)))
        if len(twins):
            doubt = (
                f"Targets without a list that are spelt almost as a source is: {len(twins):,}, "
                f"such as {twins[0].as_py()!r}. They count as other items"
            )
            yield doubt, [] if len(twins) > matched else None
    if not matched and has_list.sum() > 1:
        readings: Readings = []
        if not is_wide and not table.has_names:
            readings = [("Each row is an order or a view", Option("columns", "user,item"))]
        elif not is_wide and not table.stated:
            pair = f"user={table.names[used[0]]},item={table.names[used[1]]}"
            readings = [("Each row is an order or a view", Option("columns", pair))]
        is_stated = set(used[:2]) <= table.stated
        doubt = "o target is also a source, so no item can be reached from one that it recommends"
        yield ("N" if is_stated else "n") + doubt, None if is_stated else readings
    if is_wide:
        return
    clashes = None
    if has_ranks and raw.rank is not None and ranks_repeat(raw.sources, raw.rank):
        # A repeated row is dropped later, and equal scores explain equal ranks.
        last = raw.targets if raw.score is None else raw.score
        rows = pd.DataFrame({"source": raw.sources, "rank": raw.rank, "last": last})
        clashes = raw.rank if rows.drop_duplicates().duplicated(["source", "rank"]).any() else None
    if found := mixing_column(table, used, raw.sources, clashes):
        yield found
    elif clashes is not None:
        yield "ranks repeat within a list, as they do where several lists of an item are mixed", []
    is_pair = re.search(r"(1|[a-z]a)$", name_key(table.names[used[0]]))
    if is_pair or re.search(r"(?im)\bundirected\b|^% *sym\b", table.comments):
        ends = np.sort(
            np.minimum(raw.sources, raw.targets) * np.int64(size)
            + np.maximum(raw.sources, raw.targets)
        )
        if len(ends) > 2 and (np.diff(ends) > 0).all():
            both = ("Each row links both ways", Option("kind", "undirected"))
            yield "no pair of items comes twice, so the links may have no direction", [both]


def mixing_column(
    table: Table, used: list, sources: NDArray[np.integer], clashes: NDArray[np.number] | None
) -> tuple[str, Readings] | None:
    """An unused column that tells several sorts of rows apart, by its name or the `clashes`."""
    for column, name in enumerate(table.names):
        is_sort, is_context = (name_key(name) in known for known in (names.SORT, names.CONTEXT))
        if column in used or not name or table.is_nested(column):
            continue
        if not (is_sort or is_context or clashes is not None):
            continue
        values, (codes,) = encode(pc.utf8_lower(table.text(column)))
        lists = np.unique(sources * np.int64(len(values)) + codes, return_inverse=True)[1]
        splits = lists.max() + 1 > len(np.unique(sources))
        explains = (
            clashes is not None
            and 2 * len(values) <= len(table)
            and not ranks_repeat(lists, clashes)
        )
        if (is_sort and len(values) > 1) or (splits and (is_context or explains)):
            commonest = np.argsort(-np.bincount(codes), kind="stable")[:3]
            common = [table.text(column)[int(np.argmax(codes == at))].as_py() for at in commonest]
            doubt = f"the column {name!r} has {len(values):,} values, so the rows mix several lists"
            return doubt, [
                (f"Only the rows with {value!r}", table.option("where", f"{name}={value}"))
                for value in common
            ]
    return None


def _check_first_row(raw: RawLinks, table: Table, is_wide: bool) -> None:
    if not table.is_bare or table.form.header is not None or len(table) < 3:
        return
    is_first = raw.sources == 0 if is_wide else np.arange(len(raw.sources)) == 0
    first = [0, *raw.targets[is_first]]
    owners = np.arange(1, len(table)) if is_wide else raw.sources[1:]
    if not (np.isin(raw.targets[~is_first], first).any() or np.isin(owners, first).any()):
        raise table.question("the values of the first row occur nowhere else", HEADER_OR_DATA)
