"""Sparse matrices in the one form that the kernels are compiled for."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from recnav._kernels.compiling import helper
from recnav.errors import InputError

Matrix: TypeAlias = NDArray[np.float64] | sparse.csr_array


class Rows(NamedTuple):
    """Row i holds `values[offsets[i]:offsets[i + 1]]` in those `columns`."""

    offsets: np.ndarray
    columns: np.ndarray
    values: np.ndarray


def as_contiguous(array: Any, dtype: type) -> np.ndarray:
    """The array as kernels take it. Any other layout would be compiled anew."""
    return np.require(array, dtype, ["C", "W", "E"])


def rows_of(matrix: sparse.csr_array) -> Rows:
    """A view of a CSR matrix for kernels. Unsigned indices spare a check for negative ones."""
    return Rows(
        as_contiguous(matrix.indptr, np.int64),
        as_contiguous(matrix.indices, np.int32).view(np.uint32),
        as_contiguous(matrix.data, np.float64),
    )


def checked_matrix(matrix: Any, name: str) -> Matrix:
    """A user's matrix as a dense or CSR array of finite floats, whose indices are in range."""
    try:
        if not sparse.issparse(matrix):
            checked = values = np.asarray(matrix)
        else:
            # Only these check their indices, and SciPy's conversions trust them.
            matrix = matrix.copy()
            if matrix.format not in ("csr", "csc", "bsr"):
                entries = matrix.tocoo()
                matrix = sparse.csr_array((entries.data, entries.coords), entries.shape)
            matrix.check_format(full_check=True)
            checked = sparse.csr_array(matrix)
            checked.sum_duplicates()
            values = checked.data
        if checked.ndim != 2 or checked.dtype.kind not in "biufO":
            raise ValueError(f"it is {checked.dtype} of shape {checked.shape}")
        if not np.isfinite(values.astype(np.float64, copy=False)).all():
            raise ValueError("it holds a missing or infinite number")
    except (ValueError, TypeError) as error:
        raise InputError(f"{name} is not a matrix of numbers: {error}.") from None
    return checked.astype(np.float64, copy=False)


def whole_numbers(values: Any, name: str) -> NDArray[np.int32]:
    """Positions that a user gives. A cast alone would make 1 of 1.7, and 0 of 2 ** 32."""
    array = np.asarray(values)
    if array.dtype == np.int32:
        return as_contiguous(array, np.int32)
    fits = array.dtype.kind in "iuf" and (abs(array) < 2**31).all()
    if not (fits and (array.dtype.kind != "f" or (array % 1 == 0).all())):
        raise InputError(f"{name} must be whole numbers: the positions of items.")
    return as_contiguous(array, np.int32)


def count_products(columns: np.ndarray) -> int:
    """How many multiplications comparing all rows takes, from the column of each entry.

    >>> count_products(np.array([0, 2, 2, 2]))
    10
    """
    return int(np.square(np.bincount(columns), dtype=np.float64).sum())


def unit_rows(vectors: Any) -> Any:
    """Rows scaled to length 1, sparse or dense as given. A row of zeros stays so."""
    if not sparse.issparse(vectors):
        dense = as_contiguous(vectors, np.float64)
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
