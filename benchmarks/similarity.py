"""The exact top 50 by cosine."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import similaripy
from scipy import sparse
from sklearn.preprocessing import normalize
from sparse_dot_topn import sp_matmul_topn

from benchmarks import inputs
from benchmarks.timing import THREADS, Row, race
from recnav.network import Network
from recnav.similarity.similarities import Similarities
from recnav.similarity.texts import weigh_by_rarity

POOL = 50


def of_ratings(source: str | int) -> Iterator[Row]:
    is_real = isinstance(source, str)
    matrix = inputs.Catalog.of(str(source)).ratings() if is_real else inputs.ratings(int(source))
    yield _race("top-50 of ratings", source, matrix)


def of_texts(source: str | int) -> Iterator[Row]:
    if isinstance(source, str):
        matrix = inputs.Catalog.of(source).similarities("cb").matrix
    else:
        matrix = weigh_by_rarity(inputs.term_counts(source))
    yield _race("top-50 of TF-IDF", source, matrix)


def _race(case: str, source: str | int, matrix: sparse.csr_array) -> Row:
    ids = inputs.ids_for(matrix.shape[0])
    Similarities.of_vectors(matrix[:9], ids[:9], POOL, 0)

    # The peers get the single precision that they are fastest in, and count the item itself.
    def by_similaripy() -> Any:
        single = sparse.csr_matrix(matrix, dtype=np.float32)
        return similaripy.cosine(single, k=POOL + 1, verbose=False, num_threads=THREADS)

    def by_sparse_dot_topn() -> Any:
        unit = normalize(sparse.csr_matrix(matrix, dtype=np.float32))
        return sp_matmul_topn(unit, unit.T.tocsr(), POOL + 1, n_threads=THREADS)

    origin = inputs.Catalog.of(source).name if isinstance(source, str) else "generated"
    return race(
        case,
        f"{len(ids):,} items, {matrix.nnz:,} entries, {origin}",
        lambda: Similarities.of_vectors(matrix, ids, POOL, 0, THREADS).nearest,
        {"similaripy": by_similaripy, "sparse_dot_topn": by_sparse_dot_topn},
        _agree,
        "2x",
    )


def _agree(ours: Network, theirs: Any) -> bool:
    """Ties may fall either way, so each list's sum is compared, less the item's own 1."""
    sums = np.asarray(theirs.sum(axis=1, dtype=np.float64)).ravel()
    return bool(np.allclose(ours.list_similarity(), np.maximum(sums - 1, 0), atol=5e-3))
