"""What kind of table a user brought, and what each of its columns holds."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from recnav.errors import InputError, Option
from recnav.io.inputs import names
from recnav.io.inputs.links import count_among, is_nested, read_long, read_wide
from recnav.io.inputs.raw import Raw, encode, is_unique
from recnav.io.inputs.vectors import read_embeddings, read_interactions
from recnav.io.tables.header import HEADER, NO_HEADER, is_known, name_key
from recnav.io.tables.table import Table

_NUMBER = r"^[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?$"
_WHOLE = r"^\d+([.,]0+)?$"
_HALVES = r"^\d+([.,][05]0*)?$"
_WIDE = Option("kind", "wide")
_SAMPLE_ROWS = 1000


def interpret(table: Table, kind: str | None) -> Raw:
    """Go by the column names if they are known, else by the values where these leave no doubt."""
    if not len(table):
        raise InputError(f"{table.name} has a header and no rows.")
    if len(table.columns) < 2:
        raise InputError(
            f"{table.name} has one column, but a link needs two. If its values are separated by "
            f"an unusual character, name it with {Option('separator')}."
        )
    if kind == "similarities":
        kind = "links"
    item = table.find(*names.ITEM)
    source = table.find(*names.SOURCE, *names.ITEM)
    target = table.find(*names.TARGET)
    user = table.find(*names.USER)
    if source is None or target is None:
        source, target = _numbered_pair(table) or (source, target)

    if kind == "ratings" or (kind is None and None not in (user, item) and target is None):
        return read_interactions(table, *interaction_columns(table))
    if kind in (None, "links") and source is not None and target is not None:
        return _long(table, source, target)
    if source is None and any(is_known(name, set(names.OF_LISTS)) for name in table.names[:1]):
        raise _unclear(table)
    return _by_values(table, source or 0, kind)


def interaction_columns(table: Table) -> tuple[int, int, int | None]:
    """The user, the item and the rating if any. Without names, they come in that order."""
    if not table.has_names and len(table.columns) > 1:
        return 0, 1, 2 if len(table.columns) > 2 else None
    return table.require(*names.USER), table.require(*names.ITEM), table.find(*names.RATING)


def _numbered_pair(table: Table) -> tuple[int, int] | None:
    keys = [name_key(name) for name in table.names]
    for first, second in names.PAIR:
        if first in keys and second in keys and not {first[:-1], f"{first[:-1]}3"} & set(keys):
            return keys.index(first), keys.index(second)
    return None


def _long(table: Table, source: int, target: int) -> Raw:
    order = [table.find(*known) for known in (names.RANK, names.SCORE, names.DISTANCE)]
    raw = read_long(table, source, target, *order)
    if any(column is not None for column in order):
        return raw
    return _noting_unused(raw, table, [source, target])


def _by_values(table: Table, source: int, kind: str | None) -> Raw:
    vector = table.find(*names.VECTOR)
    if vector is not None and kind in (None, "embeddings"):
        return read_embeddings(table, source, [vector])
    described = {*names.OF_ITEMS, *names.RANK, *names.SCORE, *names.DISTANCE, *names.SLOT_SCORE}
    rest = [
        column
        for column, name in enumerate(table.names)
        if column != source
        and not is_known(name, described)
        and (name or column > source)  # not the row numbers that pandas saves
    ]
    slots, axes = _named(table, rest, names.SLOT, names.ORDINALS), _named(table, rest, names.AXIS)
    if not rest:
        raise _unclear(table)
    if kind == "embeddings" or (kind is None and not slots and _are_vectors(table, source, rest)):
        used = axes or rest
        return _noting_unused(read_embeddings(table, source, used), table, [source, *used])
    if kind == "wide" or (kind is None and slots):
        used = slots or rest
        return _noting_unused(read_wide(table, source, used), table, [source, *used])
    if source != 0:
        raise _unclear(table)
    if len(rest) == 1 and (not table.uneven or kind == "links"):
        return _long(table, source, rest[0])
    if len(rest) == 2 and (order := _third_column(table, rest[1], kind)):
        return read_long(table, source, rest[0], **{order: rest[1]})
    if kind is None and _are_lists(table, rest):
        return read_wide(table, source, rest)
    table.require_even_rows(f"Start a title with #, or pass {_WIDE} if each row is a list.")
    raise _unclear(table)


def _named(
    table: Table, columns: list[int], numbered: list[str], words: Sequence[str] = ()
) -> list[int]:
    """The columns with such names, in the order of their numbers."""
    places = {}
    for column in columns:
        key = name_key(table.names[column])
        if key in words:
            places[column] = words.index(key) + 1
        elif is_known(key, numbered):
            places[column] = int(re.findall(r"\d+", key)[0])
    return sorted(places, key=places.__getitem__)


def _all_match(table: Table, column: int, pattern: str, rows: int | None = None) -> bool:
    text = table.head(rows or len(table)).text(column)
    return pc.all(pc.match_substring_regex(text, pattern)).as_py()


def _are_vectors(table: Table, source: int, rest: list[int]) -> bool:
    """Whether two columns or more are numbers, not all of them whole."""
    if any(is_nested(table.columns[column]) for column in rest):
        kind = table.columns[rest[0]].type
        return len(rest) == 1 and pa.types.is_floating(kind.value_type)
    fractions = (
        column
        for column in rest
        if _all_match(table, column, _NUMBER, 1)
        and not _all_match(table, column, f"{_WHOLE}|^$", _SAMPLE_ROWS)
        and not _holds_items(table, source, column)
    )
    return len(list(islice(fractions, 2))) == 2


def _holds_items(table: Table, source: int, column: int) -> bool:
    """Whether most of the column's first values are the ids of rows."""
    cells = table.head(_SAMPLE_ROWS).text(column)
    cells = cells.filter(pc.not_equal(cells, ""))
    return 2 * count_among(cells, table.text(source)) > len(cells)


def _third_column(table: Table, column: int, kind: str | None) -> str | None:
    """`rank` if it counts through each list, `score` if it cannot be ids or ratings."""
    if table.uneven or not _all_match(table, column, _NUMBER, 1):
        return None
    if _all_match(table, column, _WHOLE):
        _, (sources,) = encode(table.ids(0))
        values, lengths = table.numbers(column), np.bincount(sources)
        counts = values[np.lexsort((values, sources))]
        places = np.arange(len(sources)) - np.repeat(np.cumsum(lengths) - lengths, lengths)
        if any((counts == places + first).all() for first in (0, 1)):
            return "rank"
    elif not _all_match(table, column, _HALVES) and not _holds_items(table, 0, column):
        return "score"
    return "score" if kind == "links" else None


def _are_lists(table: Table, rest: list[int]) -> bool:
    """Whether each row has its own item, and most rows at least two more."""
    if len(rest) < 2 or 2 * pc.sum(pc.equal(table.text(rest[1]), "")).as_py() > len(table):
        return False
    return is_unique(table.ids(0)) and all(_holds_items(table, 0, column) for column in rest[:2])


def _noting_unused(raw: Raw, table: Table, used: list[int]) -> Raw:
    unused = [repr(name) for column, name in enumerate(table.names) if name and column not in used]
    if not unused:
        return raw
    note = f"Columns not used: {', '.join(unused[:10])}{', …' * (len(unused) > 10)}."
    return replace(raw, notes=(*raw.notes, note))


def _unclear(table: Table) -> InputError:
    header = f"names the columns, pass {HEADER}" if table.is_bare else f"is data, pass {NO_HEADER}"
    return InputError(
        f"{table.name}: it is not clear what the columns hold. {table.describe_columns()} Name "
        f"them in order, as in {Option('columns', 'source,target,score')} or "
        f"{Option('columns', 'user,item,rating')}, or pass {_WIDE} or "
        f"{Option('kind', 'embeddings')}."
        + (f" If the first row {header}." if table.lines is not None else "")
    )
