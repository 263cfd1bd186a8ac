"""Sparse matrices in the one form that the kernels are compiled for."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from recnav.compute.kernels import helper


class Rows(NamedTuple):
    """Row i holds `values[offsets[i]:offsets[i + 1]]` in those `columns`."""

    offsets: np.ndarray
    columns: np.ndarray
    values: np.ndarray


def exactly(array: Any, dtype: type) -> np.ndarray:
    """The array as kernels take it. Any other layout would be compiled anew."""
    return np.require(array, dtype, ["C", "W", "E"])


def rows_of(matrix: sparse.csr_array) -> Rows:
    """A view of a CSR matrix for kernels. Unsigned indices spare a check for negative ones."""
    return Rows(
        exactly(matrix.indptr, np.int64),
        exactly(matrix.indices, np.int32).view(np.uint32),
        exactly(matrix.data, np.float64),
    )


def count_products(columns: np.ndarray) -> int:
    """How many multiplications comparing all rows takes, from the column of each entry.

    >>> count_products(np.array([0, 2, 2, 2]))
    10
    """
    return int(np.square(np.bincount(columns), dtype=np.float64).sum())


def unit_rows(vectors: Any) -> Any:
    """Rows scaled to length 1, sparse or dense as given. A row of zeros stays so."""
    if not sparse.issparse(vectors):
        dense = exactly(vectors, np.float64)
        lengths = np.sqrt(np.einsum("ij,ij->i", dense, dense))
        return dense / np.where(lengths > 0, lengths, 1)[:, None]
    matrix = sparse.csr_array(vectors)
    if not matrix.has_canonical_format:
        matrix = matrix.copy()
        matrix.sum_duplicates()
    values = np.square(matrix.data, dtype=np.float64)
    unit = sparse.csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)
    lengths = np.sqrt(unit.sum(axis=1))
    divisors = np.repeat(np.where(lengths > 0, lengths, 1), np.diff(matrix.indptr))
    np.divide(matrix.data, divisors, out=unit.data)
    return unit


@helper
def dot(rows: Rows, row: int, vector: np.ndarray) -> float:
    """The product of a sparse row and a dense vector."""
    total = 0.0
    for entry in range(np.uint64(rows.offsets[row]), np.uint64(rows.offsets[row + 1])):
        total += rows.values[entry] * vector[rows.columns[entry]]
    return total


@helper
def add_row(rows: Rows, row: int, vector: np.ndarray) -> None:
    """Add a sparse row to a dense vector."""
    for entry in range(rows.offsets[row], rows.offsets[row + 1]):
        vector[rows.columns[entry]] += rows.values[entry]


@helper
def clear_row(rows: Rows, row: int, vector: np.ndarray) -> None:
    """Zero a dense vector wherever a sparse row has an entry."""
    for entry in range(rows.offsets[row], rows.offsets[row + 1]):
        vector[rows.columns[entry]] = 0
