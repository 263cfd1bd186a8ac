"""Choose each item's N links."""

import logging
from pathlib import Path

from recnav.diversifiers.contract import build
from recnav.io.stored.networks import write_network
from recnav.settings.method import Method
from recnav.study.stages.loaded import load_ids, load_similarities

log = logging.getLogger(__name__)


def build_network(
    catalog: Path,
    nearest: Path,
    vectors: Path,
    network: Path,
    diversifier: Method,
    n: int,
    seed: int,
    threads: int,
) -> None:
    built = build(diversifier, load_similarities(catalog, nearest, vectors, seed), n, threads)
    log.info("%d links, %d short lists", len(built.targets), (built.lengths < n).sum())
    write_network(built, load_ids(catalog), network)
