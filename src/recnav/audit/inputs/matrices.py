"""Arrays and sparse matrices, in memory or as NumPy, SciPy and `implicit` save them."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from scipy import sparse

from recnav.audit.inputs.raw import MAX_ITEMS, Raw, RawLinks, RawMatrix, check_limit, is_unique
from recnav.errors import InputError
from recnav.files.tables import MAX_BYTES, as_text, reading
from recnav.similarity.scale import rescaled

ROW_NUMBERS = "Items are named by their row numbers, from 0. Give their ids with --ids."
_ID_ARRAYS = ("ids", "item_ids", "items", "item", "id")


def is_array_file(path: Path) -> bool:
    return path.suffix.lower() in (".npy", ".npz")


def read_array_file(path: Path, ids: pa.Array | None, kind: str | None) -> Raw:
    """The file's one matrix, under the given ids, else under those that the file holds."""
    with _reading_arrays(path):
        matrix, stored_ids = _load(path)
    if ids is None and stored_ids is not None:
        ids = ids_from(stored_ids)
    return read_matrix(matrix, ids, kind, str(path))


def read_id_file(path: Path) -> pa.Array:
    """An `.npy` file of ids."""
    with _reading_arrays(path):
        return ids_from(_load(path)[0])


def ids_from(values: Any) -> pa.Array:
    """Any sequence of numbers or text as ids."""
    try:
        array = pa.array(values.tolist() if hasattr(values, "tolist") else list(values))
        return as_text(pa.chunked_array([array])).combine_chunks()
    except (pa.ArrowException, TypeError):
        raise InputError("The ids must be one sequence, all of text or all of numbers.") from None


def read_matrix(matrix: Any, ids: pa.Array | None, kind: str | None, name: str) -> Raw:
    """A square sparse matrix holds similarities, and any other matrix one vector a row."""
    if matrix.ndim != 2 or matrix.dtype.kind not in "biuf" or 0 in matrix.shape:
        raise InputError(f"{name} is not a matrix of numbers, but {matrix.dtype} {matrix.shape}.")
    rows, columns = matrix.shape
    check_limit(name, rows, MAX_ITEMS, "items")
    is_pairs = _holds_pairs(matrix, kind, name)
    notes: tuple[str, ...] = ()
    if ids is None:
        ids, notes = pa.array(np.arange(rows)).cast(pa.large_string()), (ROW_NUMBERS,)
    if len(ids) != rows or not is_unique(ids):
        raise InputError(f"{name} has {rows:,} rows, so it needs as many different ids.")
    if is_pairs or sparse.issparse(matrix):
        matrix = _checked_csr(matrix, name)
    if not np.isfinite(matrix.data if sparse.issparse(matrix) else matrix).all():
        raise InputError(f"{name} holds a missing or infinite number.")
    if not is_pairs:
        read_as = f"vectors of {columns:,} numbers, compared by cosine"
        return RawMatrix(ids, read_as, matrix, notes=notes)
    if (matrix.data == 1).all():
        links = matrix.tocoo()
        read_as = "a matrix of links, in no order"
        return RawLinks(ids, read_as, links.row, links.col, links.data, None, False, notes)
    matrix.data = rescaled(matrix.data, least_median=0.001)
    return RawMatrix(ids, "a matrix of similarities, highest first", matrix, True, notes)


def _holds_pairs(matrix: Any, kind: str | None, name: str) -> bool:
    is_square = matrix.shape[0] == matrix.shape[1]
    if kind not in (None, "embeddings", "similarities"):
        raise InputError(f"{name} is a matrix, so --kind must be embeddings or similarities.")
    if kind == "similarities" and not is_square:
        raise InputError(f"{name} has the shape {matrix.shape}, but similarities are square.")
    if kind is None and is_square and not sparse.issparse(matrix):
        raise InputError(
            f"{name} is square, so it may hold embeddings or similarities. Say which with --kind."
        )
    return is_square and kind != "embeddings"


def _checked_csr(matrix: Any, name: str) -> sparse.csr_array:
    try:
        if hasattr(matrix, "check_format"):
            matrix = matrix.copy()
            matrix.check_format(full_check=True)
    except ValueError as error:
        raise InputError(f"{name} is damaged: {error}.") from None
    rows = sparse.csr_array(matrix, dtype=np.float64)
    rows.sum_duplicates()
    rows.eliminate_zeros()
    return rows


@contextmanager
def _reading_arrays(path: Path) -> Iterator[None]:
    """Nothing is unpickled, since a pickle can run code."""
    try:
        with reading(path):
            yield
    except InputError:
        raise
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        holds_objects = "object" in str(error).lower() and "pickled" not in str(error)
        cure = "Save ids as text, with ids.astype(str)" if holds_objects else "Save it again"
        reason = str(error).partition(". ")[0].rstrip(".")
        raise InputError(f"{path} cannot be read as arrays ({reason}). {cure}.") from None


def _load(path: Path) -> tuple[Any, np.ndarray | None]:
    stored = np.load(path, mmap_mode="r", allow_pickle=False)
    if isinstance(stored, np.ndarray):
        check_limit(str(path), stored.nbytes, MAX_BYTES, "bytes")
        return np.array(stored), None
    with stored:
        size = sum(member.file_size for member in stored.zip.infolist())
        check_limit(str(path), size, MAX_BYTES, "bytes, unpacked")
        ids = next((stored[key] for key in _ID_ARRAYS if key in stored), None)
        if "format" in stored:
            return sparse.load_npz(path), ids
        if "indptr" in stored:
            parts = stored["data"], stored["indices"], stored["indptr"]
            return sparse.csr_array(parts, shape=tuple(stored["shape"])), ids
        if "item_factors" in stored:
            return stored["item_factors"], ids
        matrices = [array for array in stored.values() if array.ndim == 2]
        if len(matrices) != 1:
            raise InputError(f"{path} should hold one matrix, but holds {', '.join(stored)}.")
        return matrices[0], ids
