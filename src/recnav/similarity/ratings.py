"""Collaborative item vectors."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from scipy import sparse

from recnav.networks.files import positions_of


def rating_vectors(ratings: sparse.csr_array) -> sparse.csr_array:
    """Each item's raw ratings, not centred."""
    return ratings


def read_ratings(path: Path, ids: pa.Array) -> sparse.csr_array:
    """A catalogue's ratings as an items x users matrix, with the users sorted by id."""
    table = pq.read_table(path, read_dictionary=["user", "item"])
    users = table["user"].combine_chunks()
    names = pc.unique(users.dictionary).sort()
    places = positions_of(table["item"], ids), positions_of(users, names)
    values = table["rating"].to_numpy().astype(np.float64, copy=False)
    return sparse.csr_array((values, places), shape=(len(ids), len(names)))
