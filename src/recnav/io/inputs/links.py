"""Tables of finished lists: one link a row, or one list a row."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from recnav.errors import Option
from recnav.ids import as_text
from recnav.io.inputs.raw import MAX_LINKS, RawLinks, check_limit, encode, is_unique
from recnav.io.tables.header import HEADER
from recnav.io.tables.table import Table

_SAMPLE_ROWS = 1000


def read_long(
    table: Table,
    source: int,
    target: int,
    rank: int | None = None,
    score: int | None = None,
    distance: int | None = None,
) -> RawLinks:
    """One link a row, unless each target cell holds a whole list."""
    table.require_even_rows()
    check_limit(table.name, len(table), MAX_LINKS, "links")
    owners = table.ids(source)
    lists = _lists_in_cells(table, owners, target)
    if lists is not None:
        rows = pc.list_parent_indices(lists).to_numpy()
        return _from_cells(table, source, rows, as_text(pc.list_flatten(lists)))

    ids, (sources, targets) = encode(owners, table.ids(target))
    ranks = None if rank is None else table.numbers(rank)
    scores = None if score is None else table.numbers(score)
    by = "in the order of the rows"
    if rank is not None:
        by = "ordered by rank"
    elif score is not None:
        by = "highest score first"
    elif distance is not None:
        by, ranks = "smallest distance first", table.numbers(distance)
    is_ranked = ranks is not None or scores is not None
    notes = _doubts(table, sources, targets)
    return RawLinks(
        ids,
        f"one link per row, {by}",
        sources,
        targets,
        ranks,
        scores,
        is_ranked,
        notes,
        table.id_type(source),
    )


def read_wide(table: Table, source: int, slots: list[int]) -> RawLinks:
    """One list a row. Empty cells are empty slots."""
    check_limit(table.name, len(table) * len(slots), 4 * MAX_LINKS, "cells")
    owners = table.ids(source)
    rows, cells = [], []
    for slot in slots:
        column = table.ids(slot, required=False)
        filled = pc.not_equal(column, "")
        rows.append(np.flatnonzero(filled.to_numpy()))
        cells += _undo_floats(column.filter(filled), owners).chunks
    return _from_cells(
        table, source, np.concatenate(rows), pa.chunked_array(cells, pa.large_string())
    )


def is_nested(column: pa.ChunkedArray) -> bool:
    return hasattr(column.type, "value_field")


def count_among(cells: pa.ChunkedArray, ids: pa.ChunkedArray) -> int:
    """How many of a few cells are among many ids."""
    found = ids.filter(pc.is_in(ids, cells.combine_chunks()))
    return pc.sum(pc.is_in(cells, pc.unique(found)), min_count=0).as_py()


def split_cells(text: pa.ChunkedArray, separator: str) -> pa.ChunkedArray:
    """Cells such as `a|b` or `['a', 'b']` as lists."""
    bare = pc.replace_substring_regex(text, r"""^[\[({]\s*["']?|["']?\s*[\])}]$""", "")
    return pc.split_pattern_regex(bare, f"""["']?(?:{separator})\\s*["']?""")


def _from_cells(table: Table, source: int, rows: np.ndarray, cells: pa.ChunkedArray) -> RawLinks:
    owners, filled = table.ids(source), pc.not_equal(cells, "")
    ids, (sources, targets) = encode(owners, cells.filter(filled))
    check_limit(table.name, len(targets), MAX_LINKS, "links")
    _, first_rows = np.unique(sources, return_index=True)
    if len(first_rows) < len(sources):
        row = int(np.setdiff1d(np.arange(len(sources)), first_rows)[0])
        raise table.error(row, f"{owners[row].as_py()!r} has a list already")
    return RawLinks(
        ids,
        "one list per row",
        sources[rows[filled.to_numpy()]],
        targets,
        id_type=table.id_type(source),
    )


def _lists_in_cells(table: Table, owners: pa.ChunkedArray, target: int) -> pa.ChunkedArray | None:
    """The cells as lists, if their parts are items more often than they are themselves."""
    if is_nested(table.columns[target]):
        return table.columns[target]
    sample = table.head(_SAMPLE_ROWS).text(target)
    if not pc.any(pc.match_substring_regex(sample, r"[|;,\s\[]")).as_py() or not is_unique(owners):
        return None
    matches = {
        separator: count_among(as_text(pc.list_flatten(split_cells(sample, separator))), owners)
        for separator in (r"\|", ";", ",", r"\s")
    }
    best, text = max(matches, key=matches.__getitem__), table.text(target)
    # Outside brackets, a line break means that a stray quote swallowed rows.
    if pc.any(pc.match_substring_regex(text, r"^[^\[].*\n")).as_py():
        return None
    return split_cells(text, best) if matches[best] > count_among(sample, owners) else None


def _undo_floats(cells: pa.ChunkedArray, owners: pa.ChunkedArray) -> pa.ChunkedArray:
    """pandas saves the ids of a column with gaps as `12.0`."""
    whole = r"^\d+\.0$"
    if not pc.all(pc.ends_with(cells, ".0")).as_py() or pc.any(pc.ends_with(owners, ".0")).as_py():
        return cells
    all_whole = pc.all(pc.match_substring_regex(cells, whole)).as_py()
    return pc.utf8_slice_codeunits(cells, 0, -2) if all_whole else cells


def _doubts(table: Table, sources: np.ndarray, targets: np.ndarray) -> tuple[str, ...]:
    """Signs that a table without a header is not what it was taken for."""
    if not table.is_bare or len(table) < 3:
        return ()
    if not table.has_names and not np.isin(targets, sources).any():
        return (
            "No target has a list of its own. If the rows are orders or views, pass "
            f"{Option('columns', 'user,item')}.",
        )
    first = [sources[0], targets[0]]
    if not (np.isin(sources[1:], first).any() or np.isin(targets[1:], first).any()):
        return (f"The first row was read as a link. If it names the columns, pass {HEADER}.",)
    return ()
