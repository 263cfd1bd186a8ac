"""The algorithms that take a user's own embeddings or finished lists as they are."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse

from recnav.networks.files import positions_of
from recnav.networks.network import Network


class Pairs(NamedTuple):
    """What an algorithm returns in place of vectors: row i scores the targets of item i."""

    matrix: sparse.csr_array


def given_vectors(embeddings: np.ndarray) -> np.ndarray:
    """The embeddings, to be compared by cosine."""
    return embeddings


def given_lists(lists: Network) -> Pairs:
    """The similarities that the lists hold. All other pairs have none."""
    parts = lists.similarity, lists.targets, lists.offsets
    return Pairs(sparse.csr_array(parts, shape=(lists.size, lists.size)))


def write_embeddings(ids: pa.Array, vectors: np.ndarray, path: Path) -> None:
    """Store the columns `item` and `embedding`, sorted by id."""
    cells = pa.FixedSizeListArray.from_arrays(vectors.astype(np.float64).ravel(), vectors.shape[1])
    table = pa.table({"item": ids.cast(pa.string()), "embedding": cells})
    pq.write_table(table.sort_by("item"), path)


def read_embeddings(path: Path, ids: pa.Array) -> np.ndarray:
    """One row for each id, with zeros for an item that has no embedding."""
    table = pq.read_table(path)
    stored = table["embedding"].combine_chunks().flatten().to_numpy().reshape(len(table), -1)
    vectors = np.zeros((len(ids), stored.shape[1]))
    vectors[positions_of(table["item"], ids)] = stored
    return vectors
