"""Tables that give each item a vector: embeddings, ratings, orders and views."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from recnav.io.inputs.links import is_nested, split_cells
from recnav.io.inputs.raw import RawMatrix, refuse_totals, unique_ids
from recnav.io.tables.table import Table
from recnav.ratings import Ratings, collect_ratings


def read_embeddings(table: Table, item: int, axes: list[int]) -> RawMatrix:
    """One column an axis, or one column of whole vectors."""
    table.require_even_rows()
    ids = unique_ids(table, item)
    refuse_totals(table, ids)
    if len(axes) == 1:
        matrix = _vectors_in_cells(table, axes[0])
    else:
        matrix = np.column_stack([table.numbers(axis) for axis in axes])
    return RawMatrix(
        ids, f"embeddings of {matrix.shape[1]} numbers", matrix, id_type=table.id_type(item)
    )


def read_interactions(table: Table, user: int, item: int, rating: int | None) -> RawMatrix:
    """Each item's vector has a place for each user or order."""
    ratings = ratings_of(table, user, item, rating)
    what = "orders or views" if rating is None else "ratings"
    read_as = f"{len(table):,} {what}"
    repeats = len(table) - ratings.matrix.nnz
    merged = "counted once" if rating is None else "averaged"
    notes = (f"Rows that repeat a pair were {merged}: {repeats:,}.",) if repeats else ()
    return RawMatrix(
        pa.array(ratings.items, pa.large_string()),
        read_as,
        ratings.matrix,
        False,
        notes,
        table.id_type(item),
        ratings.users,
    )


def ratings_of(table: Table, user: int, item: int, rating: int | None) -> Ratings:
    """Without a rating column, each row counts 1."""
    table.require_even_rows()
    values = np.ones(len(table)) if rating is None else table.numbers(rating)
    rows = {"user": table.ids(user), "item": table.ids(item), "rating": values}
    return collect_ratings(pa.table(rows))


def _vectors_in_cells(table: Table, column: int) -> np.ndarray:
    cells = table.columns[column]
    if not is_nested(cells):
        cells = split_cells(table.text(column, required=True), r"\s*[,;|]|\s")
    lengths = pc.list_value_length(cells).fill_null(0).to_numpy()
    if len(odd := np.flatnonzero(lengths != lengths[0])):
        complaint = f"{lengths[odd[0]]} numbers where the first row has {lengths[0]}"
        raise table.error(odd[0], complaint, column)
    lines = np.arange(1, len(table) + 1) if table.lines is None else table.lines
    flat = Table(
        table.name, [table.names[column]], [pc.list_flatten(cells)], np.repeat(lines, lengths)
    )
    return flat.numbers(0).reshape(len(table), lengths[0])
