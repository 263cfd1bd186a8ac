"""What kind of table a user brought, and what each of its columns holds."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from recnav.errors import InputError, Option
from recnav.io.inputs import names
from recnav.io.inputs.cells import count_among
from recnav.io.inputs.ends import choose_ends
from recnav.io.inputs.interactions import read_baskets, read_interactions
from recnav.io.inputs.links import read_links, read_wide
from recnav.io.inputs.raw import Raw, RawMatrix, encode, is_unique
from recnav.io.inputs.vectors import read_embeddings, read_labelled_matrix
from recnav.io.tables.header import is_known, name_key
from recnav.io.tables.read import renamed
from recnav.io.tables.table import UNUSED, Table

_ORDERING = [name + s for name in (*names.RANK, *names.SCORE, *names.DISTANCE) for s in ("", "s")]
_DESCRIBING = {*names.OF_ITEMS, *_ORDERING, *names.SLOT_SCORE}
_HALVES = r"\d+([.,][05]0*)?|-1|"
_TRIAL_ROWS = 200_000


def interpret(table: Table, kind: str | None, ids: pa.ChunkedArray | None = None) -> Raw:
    """Go by the column names if they are known, else by the values where these leave no doubt."""
    if not len(table):
        raise InputError(f"{table.name} has a header and no rows.")
    raw = _by_names(table, kind, ids) or _by_values(table, kind, ids)
    if raw is None:
        raise _unclear(table)
    return raw


def _by_names(table: Table, kind: str | None, ids: pa.ChunkedArray | None) -> Raw | None:
    vector = table.find(*names.VECTOR)
    if len(table.columns) < 2 and vector is None:
        raise InputError(
            f"{table.name} has one column, but a link needs two. If its values are separated by "
            f"an unusual character, name it with {Option('separator')}."
        )
    if kind == "baskets":
        return read_baskets(table)
    if kind in (None, "similarities", "distances", "undirected") and (
        raw := read_labelled_matrix(table, ids, kind)
    ):
        return raw
    has_events = table.find_all(*names.USER) and table.find_all(*names.ITEM)
    if kind == "ratings" or (kind is None and has_events and not _names_targets(table)):
        return read_interactions(table, kind)
    if (
        kind is None
        and table.find_all(*names.USER)
        and _names_targets(table)
        and not table.find_all(*names.SOURCE, *names.ITEM)
    ):
        raise table.question("these lists are for users, so they do not link items to items", [])
    if kind == "embeddings" or not (ends := choose_ends(table, kind)):
        if vector is not None and kind in (None, "embeddings"):
            return read_embeddings(
                table, table.find(*names.SOURCE, *names.ITEM), [vector], ids, kind
            )
        return None
    table, source, targets = ends
    if len(targets) > 1:
        return read_wide(table, source, targets, kind)
    return read_links(table, source, targets[0], kind)


def _names_targets(table: Table) -> bool:
    return bool(table.find_all(*names.TARGET) or names.numbered(table.names, names.SLOT))


def _by_values(table: Table, kind: str | None, ids: pa.ChunkedArray | None) -> Raw | None:
    named = table.find(*names.SOURCE, *names.ITEM)
    if named is None and any(is_known(name, set(names.OF_LISTS)) for name in table.names[:1]):
        return None
    source = named or 0
    # pandas saves its row numbers under an empty name. Only a list's slots or axes have numbers.
    is_worded = len(table.names) > 2 and not any(name[-1:].isdigit() for name in table.names)
    if named is None and is_worded and table.names[1] and not table.names[0]:
        source = int(table.matches(0, r"\d+") and not table.find_all(*names.TARGET))
    rest = [
        column
        for column, name in enumerate(table.names)
        if column != source
        and not is_known(name, _DESCRIBING)
        and not name.endswith(UNUSED)
        and (name or column > source)  # not the row numbers that pandas saves
    ]
    if not rest:
        return None
    axes = names.numbered(table.names, names.AXIS)
    if kind == "embeddings" or (kind is None and _are_vectors(table, source, axes or rest)):
        if named is None and (source in axes or table.has_fractions(source)):
            return read_embeddings(table, None, axes or [source, *rest], ids, kind)
        return read_embeddings(table, source, axes or rest, ids, kind)
    if kind == "wide":
        # Rows that do not start with their own item are the index matrix of a search.
        if (
            named is None
            and not table.uneven
            and all(map(table.is_numeric, [0, *rest[:2]]))
            and not is_unique(table.text(0))
        ):
            return read_embeddings(table, None, [0, *rest], ids, kind)
        return read_wide(table, source, rest, kind)
    if named and source:
        return None
    is_other = name_key(table.names[rest[0]]) in names.NO_ITEMS
    if len(rest) == 1 and (kind or not (table.uneven or is_other)):
        return read_links(table, source, rest[0], kind)
    if len(rest) == 2 and (order := _third_column(table, source, rest[1], kind)):
        labels = [order if at == rest[1] else name for at, name in enumerate(table.names)]
        return read_links(replace(table, names=labels), source, rest[0], kind)
    return (
        read_wide(table, source, rest, kind)
        if not (kind or source) and _are_lists(table, rest)
        else None
    )


def _are_vectors(table: Table, source: int, rest: list[int]) -> bool:
    """Whether all columns are numbers, two or more of them with fractions, and none of them ids."""
    if len(rest) == 1 and table.is_nested(rest[0]):
        return pa.types.is_floating(getattr(table.columns[rest[0]].type, "value_type", pa.null()))
    if len(rest) == 1:
        return table.matches(rest[0], r"\[?\s*(-?\d\.\d+(e[+-]?\d+)?[\s,]*){3,}\]?")
    first = [at for at in rest[:20] if at != source]
    fractions = [
        at for at in first if table.has_fractions(at) and not _holds_items(table, source, at)
    ]
    return len(fractions) > 1 and all(
        table.is_numeric(at) and not _holds_items(table, source, at)
        for at in set(first) - set(fractions)
    )


def _holds_items(table: Table, source: int, column: int) -> bool:
    """Whether most of the column's first values are the ids of rows. Flags of 0 and 1 are not."""
    if table.is_nested(column) or table.is_nested(source):
        return False
    cells = pc.unique(table.head().text(column))
    cells = cells.filter(pc.invert(pc.is_in(cells, pa.array(["", "0", "1", "-1"]))))
    whole = pc.replace_substring_regex(cells, r"\.0$", "")
    found = max(count_among(each, table.text(source)) for each in (cells, whole))
    return 2 * found > len(cells)


def _third_column(table: Table, source: int, column: int, kind: str | None) -> str | None:
    """`rank` if it counts through each list, `score` if it cannot be ids or ratings."""
    if table.uneven or not table.is_numeric(column):
        return None
    if table.matches(column, r"\d+([.,]0+)?", len(table)):
        _, (sources,) = encode(table.text(source))
        values, lengths = table.numbers(column), np.bincount(sources)
        counts = values[np.lexsort((values, sources))]
        places = np.arange(len(sources)) - np.repeat(np.cumsum(lengths) - lengths, lengths)
        if any((counts == places + first).all() for first in (0, 1)):
            return "rank"
    elif not (table.matches(column, _HALVES, len(table)) or _holds_items(table, source, column)):
        return "score"
    return "score" if kind else None


def _are_lists(table: Table, rest: list[int]) -> bool:
    """Whether each row has its own item, and most rows at least two more."""
    if len(rest) < 2 or any(map(table.is_nested, [0, *rest])):
        return False
    if 2 * pc.sum(pc.equal(table.text(rest[1]), "")).as_py() > len(table):
        return False
    if any(table.has_fractions(column) and not _holds_items(table, 0, column) for column in rest):
        return False
    return is_unique(table.text(0)) and all(_holds_items(table, 0, at) for at in rest[:2])


def _role(table: Table, column: int) -> str:
    """What a further column of a table of links would hold."""
    if not table.is_numeric(column):
        return "type"
    known = (key for key, words in names.ORDERS.items() if column in table.find_all(*words))
    return next(known, None) or _third_column(table, 0, column, "links") or "score"


def _unclear(table: Table) -> InputError:
    """Ask, and offer only the readings that the first rows bear out."""
    trial, width = table.head(_TRIAL_ROWS), len(table.columns)
    trials: list[tuple[str, str | None, str | None]] = []
    has_ids = not any(map(table.has_fractions, range(min(width, 2))))
    if width < 6 and has_ids and not table.stated:
        kinds = [_role(table, column) for column in range(2, width)]
        rest = [name if name not in kinds[:at] else "ignore" for at, name in enumerate(kinds)]
        rated = (
            ["rating", "time", "ignore"] if kinds[:1] in (["score"], ["rank"]) else ["ignore"] * 3
        )
        trials += [
            *[("a link", ",".join(["source", "target", *rest]), "links")]
            * (not table.find_all(*names.USER)),
            ("a rating, an order or a view", ",".join(["user", "item", *rated][:width]), None),
        ]
    trials += [
        ("an item and its list", None, "wide"),
        ("an item and its vector", None, "embeddings"),
    ]
    if width - len(table) in (0, 1):
        trials.append(("an item's score for every item", None, "similarities"))
    if table.uneven and has_ids and not table.has_names:
        trials.append(("a basket of items", None, "baskets"))
    readings: list[tuple[str, object]] = []
    for what, columns, kind in trials:
        with suppress(InputError):
            given = renamed(trial, columns) if columns else trial
            given = replace(given, form=given.form.model_copy(update={"header": False}))
            raw = _by_names(given, kind, None) or _by_values(given, kind, None)
            if raw and (
                isinstance(raw, RawMatrix)
                or np.isin(raw.targets, raw.sources).mean() > 0.5 * (kind == "wide")
            ):
                option = Option("columns", columns) if columns else Option("kind", kind)
                readings.append((f"Each row is {what}", option))
    if table.has_names or not readings:
        pairs = ("source=A,target=B", "user=A,item=B") if table.has_names else ("source,target",)
        readings.append(("To name columns", " or ".join(str(Option("columns", x)) for x in pairs)))
    uneven = f" ({table.uneven})" if table.uneven else ""
    return table.question(f"it is not clear what the columns hold{uneven}", readings)
