"""Ratings as a sparse matrix in a canonical order."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

ID = pa.dictionary(pa.int32(), pa.string())
SCHEMA = pa.schema({"user": ID, "item": ID, "rating": pa.float32()})


class Ratings(NamedTuple):
    """Items in rows and users in columns, both sorted as text, each with at least one rating."""

    items: pd.Index
    users: pd.Index
    matrix: sparse.csr_array

    def counts(self) -> pd.Series:
        """The number of ratings of each item."""
        return pd.Series(np.diff(self.matrix.indptr), self.items, dtype="int64", name="ratings")

    def aligned(self, ids: pa.Array) -> sparse.csr_array:
        """The matrix with a row for each of these ids, rated or not."""
        padded = sparse.vstack([self.matrix, sparse.csr_array((1, len(self.users)))], "csr")
        return padded[self.items.get_indexer(ids.to_pandas())].astype(np.float64)

    def of(self, items: pd.Series | pd.Index) -> "Ratings":
        """The ratings of these items alone."""
        rows = self.items.isin(items)
        if rows.all():
            return self
        return _without_gaps(self.items[rows], self.users, self.matrix[rows])


def collect_ratings(table: pa.Table) -> Ratings:
    """Gather rows of `user`, `item` and `rating`. Repeated ratings of an item are averaged.

    >>> rows = {"user": ["9", "10", "9"], "item": ["a", "a", "a"], "rating": [2.0, 1.0, 5.0]}
    >>> ratings = collect_ratings(pa.table(rows))
    >>> list(ratings.users), ratings.matrix.toarray().tolist()
    (['10', '9'], [[1.0, 3.5]])
    """
    items, rows = _sorted_codes(table["item"])
    users, columns = _sorted_codes(table["user"])
    values = table["rating"].cast(pa.float32()).to_numpy()
    shape = len(items), len(users)
    matrix = sparse.csr_array((values, (rows, columns)), shape)
    if matrix.nnz < len(values):
        matrix.data /= sparse.csr_array((np.ones_like(values), (rows, columns)), shape).data
    return _without_gaps(items, users, matrix)


def _sorted_codes(column: pa.ChunkedArray) -> tuple[pd.Index, np.ndarray]:
    encoded = column.dictionary_encode().combine_chunks()
    order = pc.sort_indices(encoded.dictionary).to_numpy()
    rank = np.argsort(order).astype(np.int32)
    return pd.Index(encoded.dictionary.take(order), dtype="str"), rank[encoded.indices.to_numpy()]


def _without_gaps(items: pd.Index, users: pd.Index, matrix: sparse.csr_array) -> Ratings:
    rows = np.diff(matrix.indptr) > 0
    columns = np.zeros(len(users), bool)
    columns[matrix.indices] = True
    if not (rows.all() and columns.all()):
        matrix = matrix[rows][:, columns]
        matrix.sort_indices()
    return Ratings(items[rows], users[columns], matrix)
