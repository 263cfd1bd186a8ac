"""Tables that give each item a row of numbers: embeddings, or its similarity to every item."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from recnav.io.inputs import names
from recnav.io.inputs.cells import count_among, explode
from recnav.io.inputs.matrices import read_matrix
from recnav.io.inputs.raw import Raw, refuse_repeats, refuse_totals
from recnav.io.tables.table import Table


def read_embeddings(
    table: Table, item: int | None, axes: list[int], ids: pa.ChunkedArray | None, kind: str | None
) -> Raw:
    """One column per axis, or one of whole vectors. Without an `item`, the rows have `ids`."""
    notes = table.using(item, *axes)
    if (
        item is not None
        and not table.has_names
        and table.matches(item, r".+:-?\d*\.\d\S*", len(table))
    ):
        # Some tools join the id and the first number with a colon.
        parts = pc.extract_regex(table.text(item), r"(?P<id>.+):(?P<first>.+)").flatten()
        table = replace(
            table, names=[*table.names, ""], columns=[parts[0], *table.columns[1:], parts[1]]
        )
        axes = [len(table.columns) - 1, *axes]
    if item is not None:
        refuse_repeats(table, item, "a row already")
        refuse_totals(table, table.text(item))
        ids = table.columns[item].cast(table.id_type(item))
    if len(axes) == 1:
        matrix = _vectors_in_cells(table, axes[0])
    else:
        matrix = np.column_stack([table.numbers(axis) for axis in axes])
    # A square of numbers may be similarities whose labels differ, unless its columns are axes.
    if (
        item is not None
        and len(matrix) == matrix.shape[1]
        and names.numbered(table.names, names.AXIS)
        and not np.allclose(matrix, matrix.T)
    ):
        kind = "embeddings"
    raw = read_matrix(matrix, ids, kind, table.name)
    return replace(
        raw, read_as=raw.read_as.replace("vectors", "embeddings"), notes=(*notes, *raw.notes)
    )


def read_labelled_matrix(table: Table, ids: pa.ChunkedArray | None, kind: str | None) -> Raw | None:
    """Similarities or distances, if the columns are named as the rows are."""
    width, is_square = len(table.columns), len(table.columns) - 1 == len(table)
    if width < 3 or table.is_nested(0) or not table.is_numeric(1):
        return None
    labels = pa.array(table.names[1:], pa.large_string())
    shared = count_among(labels, table.text(0)) if table.has_names else 0
    is_stated = kind in ("similarities", "distances") and not table.find_all(*names.TARGET)
    if is_stated and not shared and width - len(table) in (0, 1):
        matrix = np.column_stack([table.numbers(at) for at in range(is_square, width)])
        if is_square or (ids is None and table.has_names):
            ids = table.columns[0] if is_square else pa.chunked_array([table.names])
        return read_matrix(matrix, ids, kind, table.name)
    numbers = [int(name) for name in table.names[1:] if name.isdecimal()]
    is_numbered = numbers[:1] in ([0], [1]) and (np.diff(numbers) == 1).all()
    if (is_numbered and not (is_square and len(numbers) == len(labels))) or 2 * shared <= len(
        labels
    ):
        return None
    if not is_square or shared < len(labels):
        raise table.question("the columns are items, but not the same ones as the rows", [])
    refuse_repeats(table, 0, "a row already")
    order = pc.index_in(table.text(0), labels).to_numpy() + 1
    matrix = np.column_stack([table.numbers(int(at), required=False) for at in order])
    table = table.noting("Empty cells, which are no links", int(np.isnan(matrix).sum()))
    # Numbered columns may as well be the axes of embeddings, which are not symmetric.
    is_pairs = not is_numbered or np.allclose(matrix, matrix.T, equal_nan=True)
    ids = table.columns[0].cast(table.id_type(0))
    raw = read_matrix(np.nan_to_num(matrix), ids, kind, table.name, is_pairs=is_pairs)
    return replace(raw, notes=(*table.using(*range(len(table.columns))), *raw.notes))


def _vectors_in_cells(table: Table, column: int) -> NDArray[np.float64]:
    rows, entries = explode(table, column)
    lengths = np.bincount(rows, minlength=len(table))
    if len(odd := np.flatnonzero(lengths != lengths[0])):
        complaint = f"{lengths[odd[0]]} numbers where the first row has {lengths[0]}"
        raise table.error(odd[0], complaint, column)
    if len(entries.columns) > 1:
        raise table.error(0, "expected a list of numbers", column)
    return entries.numbers(0).reshape(len(table), lengths[0])
