"""Similarities on disk: the pool as a network, and the vectors as NumPy or SciPy saves them."""

from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy import sparse

from recnav.compute.hashing import hash_ids
from recnav.networks.files import read_network, write_network
from recnav.similarity.similarities import Similarities


def write_similarities(
    similarities: Similarities, ids: pa.Array, nearest: Path, vectors: Path
) -> None:
    """`scipy.sparse.load_npz` opens sparse vectors, and `numpy.load(...)["dense"]` dense ones."""
    write_network(similarities.nearest, ids, nearest)
    matrix = similarities.matrix
    arrays = {"dense": matrix}
    if sparse.issparse(matrix):
        parts = ("data", "indices", "indptr", "shape", "format")
        arrays = {part: getattr(matrix, part) for part in parts}
    np.savez(vectors, is_pairs=similarities.is_pairs, **arrays)


def read_similarities(ids: pa.Array, nearest: Path, vectors: Path, seed: int) -> Similarities:
    """Load what `write_similarities` stored."""
    with np.load(vectors) as stored:
        matrix = (
            stored["dense"] if "dense" in stored else sparse.csr_array(sparse.load_npz(vectors))
        )
        is_pairs = bool(stored["is_pairs"])
    return Similarities(matrix, is_pairs, read_network(nearest, ids), hash_ids(ids, seed))
