"""Ratings as a sparse matrix in a canonical order."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

ID = pa.dictionary(pa.int32(), pa.string())
SCHEMA = pa.schema({"user": ID, "item": ID, "rating": pa.float32()})


class Ratings(NamedTuple):
    """Items in rows and users in columns, both sorted as text, each with at least one rating."""

    items: pd.Index
    users: pd.Index
    matrix: sparse.csr_array
    times: sparse.csr_array | None = None
    """The time of each rating, laid out as `matrix` is."""

    def counts(self) -> pd.Series:
        """The number of ratings of each item."""
        return pd.Series(np.diff(self.matrix.indptr), self.items, dtype="int64", name="ratings")

    def aligned(self, ids: pa.Array) -> sparse.csr_array:
        """The matrix with a row for each of these ids, rated or not."""
        padded = sparse.vstack([self.matrix, sparse.csr_array((1, len(self.users)))], "csr")
        return padded[self.items.get_indexer(ids.to_pandas())].astype(np.float64)

    def of(self, items: pd.Series | pd.Index) -> "Ratings":
        """The ratings of these items alone."""
        return self._part(self.items.isin(items))

    def _part(self, rows: NDArray[np.bool_]) -> "Ratings":
        columns = np.zeros(len(self.users), bool)
        columns[self.matrix.indices[np.repeat(rows, np.diff(self.matrix.indptr))]] = True
        if rows.all() and columns.all():
            return self
        matrix, times = (
            None if each is None else each[rows][:, columns].sorted_indices()
            for each in (self.matrix, self.times)
        )
        return Ratings(self.items[rows], self.users[columns], matrix, times)


def collect_ratings(table: pa.Table) -> Ratings:
    """Gather rows of `user`, `item`, `rating` and perhaps `time`. Repeats are averaged.

    >>> rows = {"user": ["9", "10", "9"], "item": ["a", "a", "a"], "rating": [2.0, 1.0, 5.0]}
    >>> ratings = collect_ratings(pa.table(rows))
    >>> list(ratings.users), ratings.matrix.toarray().tolist()
    (['10', '9'], [[1.0, 3.5]])
    """
    items, rows = sorted_codes(table["item"])
    users, columns = sorted_codes(table["user"])
    places = rows, columns, (len(items), len(users))
    matrix = averaged(table["rating"].cast(pa.float32()).to_numpy(), *places)
    times = averaged(table["time"].to_numpy(), *places) if "time" in table.column_names else None
    return Ratings(items, users, matrix, times)._part(np.diff(matrix.indptr) > 0)


def averaged(
    values: NDArray[np.floating],
    rows: NDArray[np.int32],
    columns: NDArray[np.int32],
    shape: tuple[int, int],
) -> sparse.csr_array:
    """A matrix with the mean of the values that fall on each entry."""
    matrix = sparse.csr_array((values, (rows, columns)), shape)
    if matrix.nnz < len(values):
        matrix.data /= sparse.csr_array((np.ones_like(values), (rows, columns)), shape).data
    return matrix


def sorted_codes(column: pa.ChunkedArray) -> tuple[pd.Index, NDArray[np.int32]]:
    """The distinct ids sorted as text, and the position of each cell among them."""
    encoded = column.dictionary_encode().combine_chunks()
    order = pc.sort_indices(encoded.dictionary).to_numpy()
    rank = np.argsort(order).astype(np.int32)
    return pd.Index(encoded.dictionary.take(order), dtype="str"), rank[encoded.indices.to_numpy()]
