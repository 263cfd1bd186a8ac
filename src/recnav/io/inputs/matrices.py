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

from recnav._kernels.sparse import checked_matrix
from recnav.errors import InputError, Option
from recnav.ids import as_text, id_array
from recnav.io.inputs.raw import MAX_ITEMS, Raw, RawLinks, RawMatrix, check_limit, is_unique
from recnav.io.tables.table import MAX_BYTES, reading
from recnav.similarity.scale import rescaled

ROW_NUMBERS = f"Items are named by their row numbers, from 0. Give their ids with {Option('ids')}."
_ID_ARRAYS = ("ids", "item_ids", "items", "item", "id")


def is_array_file(path: object) -> bool:
    return isinstance(path, Path) and path.suffix.lower() in (".npy", ".npz")


def read_array_file(path: Path, ids: pa.ChunkedArray | None, kind: str | None) -> Raw:
    """The file's one matrix, under the given ids, else under those that the file holds."""
    with _reading_arrays(path):
        matrix, stored_ids = _load(path)
    if ids is None and stored_ids is not None:
        ids = id_array(stored_ids)
    return read_matrix(matrix, ids, kind, str(path))


def read_id_file(path: Path) -> pa.ChunkedArray:
    """An `.npy` file of ids."""
    with _reading_arrays(path):
        return id_array(_load(path)[0])


def read_matrix(matrix: Any, ids: pa.ChunkedArray | None, kind: str | None, name: str) -> Raw:
    """A square sparse matrix holds similarities, and any other matrix one vector per row."""
    if matrix.ndim != 2 or matrix.dtype.kind not in "biuf" or 0 in matrix.shape:
        raise InputError(f"{name} is not a matrix of numbers, but {matrix.dtype} {matrix.shape}.")
    rows, columns = matrix.shape
    check_limit(name, rows, MAX_ITEMS, "items")
    is_pairs = _holds_pairs(matrix, kind, name)
    notes: tuple[str, ...] = ()
    if ids is None:
        ids, notes = pa.chunked_array([np.arange(rows)]), (ROW_NUMBERS,)
    text = as_text(ids).combine_chunks()
    if len(text) != rows or not is_unique(text):
        raise InputError(f"{name} has {rows:,} rows, so it needs as many different ids.")
    matrix = checked_matrix(matrix, name)
    if is_pairs or sparse.issparse(matrix):
        matrix = sparse.csr_array(matrix)
        matrix.eliminate_zeros()
    if not is_pairs:
        return RawMatrix(text, f"vectors of {columns:,} numbers", matrix, False, notes, ids.type)
    if (matrix.data == 1).all():
        links = matrix.tocoo()
        read_as = "a matrix of links, in no order"
        return RawLinks(
            text, read_as, links.row, links.col, links.data, None, False, notes, ids.type
        )
    matrix.data = rescaled(matrix.data, least_median=0.001)
    return RawMatrix(text, "a matrix of similarities, highest first", matrix, True, notes, ids.type)


def _holds_pairs(matrix: Any, kind: str | None, name: str) -> bool:
    is_square = matrix.shape[0] == matrix.shape[1]
    if kind not in (None, "embeddings", "similarities"):
        raise InputError(
            f"{name} is a matrix, so {Option('kind')} must be embeddings or similarities."
        )
    if kind == "similarities" and not is_square:
        raise InputError(f"{name} has the shape {matrix.shape}, but similarities are square.")
    if kind is None and is_square and not sparse.issparse(matrix):
        raise InputError(
            f"{name} is square, so it may hold embeddings or similarities. "
            f"Say which with {Option('kind')}."
        )
    return is_square and kind != "embeddings"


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
