"""A catalogue's files, loaded once for all jobs of this process."""

from pathlib import Path

import pyarrow as pa

from recnav.io.stored.networks import read_ids, read_similarities
from recnav.similarity.similarities import Similarities
from recnav.study.runner.memo import remembered

# Snakemake interleaves the jobs of all of a study's datasets and algorithms.
KEPT = 12


@remembered(KEPT)
def load_ids(catalog: Path) -> pa.Array:
    """The catalogue's ids."""
    return read_ids(catalog)


@remembered(KEPT)
def load_similarities(catalog: Path, nearest: Path, vectors: Path, seed: int) -> Similarities:
    """One algorithm's similarities."""
    return read_similarities(load_ids(catalog), nearest, vectors, seed)
