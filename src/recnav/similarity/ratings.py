"""Collaborative item vectors."""

from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy import sparse

from recnav.catalogs import ratings as stored


def rating_vectors(ratings: sparse.csr_array) -> sparse.csr_array:
    """Each item's raw ratings, not centred."""
    return ratings


def read_ratings(path: Path, ids: pa.Array) -> sparse.csr_array:
    """A catalogue's ratings with a row for each of `ids`, rated or not."""
    items, users, matrix = stored.read_ratings(path)
    matrix.resize(len(items) + 1, len(users))  # an unrated item's -1 picks this empty row
    return matrix[items.get_indexer(ids.to_pandas())].astype(np.float64)
