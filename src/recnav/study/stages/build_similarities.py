"""Turn a catalogue into item vectors, and find each item's most similar items."""

import logging
from pathlib import Path

from recnav.io.stored.networks import read_ids, write_similarities
from recnav.settings.method import Method
from recnav.similarity.given import Pairs
from recnav.similarity.similarities import Similarities
from recnav.study.stages.catalog_data import read_data

log = logging.getLogger(__name__)


def build_similarities(
    catalog: Path,
    nearest: Path,
    vectors: Path,
    algorithm: Method,
    pool: int,
    seed: int,
    threads: int,
    **data: Path,
) -> None:
    ids = read_ids(catalog)
    matrix = algorithm(**read_data(algorithm, catalog, **data), seed=seed, threads=threads)
    if isinstance(matrix, Pairs):
        similarities = Similarities.of_pairs(matrix.matrix, ids, pool, seed)
    else:
        similarities = Similarities.of_vectors(matrix, ids, pool, seed, threads)
    log.info("%d items with %d features", *similarities.matrix.shape)
    write_similarities(similarities, ids, nearest, vectors)
