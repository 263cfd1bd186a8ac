"""Measure one network's components, clustering, eccentricities and bow tie."""

from pathlib import Path

from recnav.io.stored.networks import read_network
from recnav.io.stored.reachability import write_reachability
from recnav.network import Network
from recnav.reachability.measures import measure
from recnav.reachability.relevance import against_floors, relevance
from recnav.settings.measures import EccentricitySettings
from recnav.study.runner.memo import remembered
from recnav.study.stages.loaded import KEPT, load_ids


def measure_reachability(
    catalog: Path,
    nearest: Path,
    network: Path,
    reachability: Path,
    n: int,
    floors: tuple[float, float] | None,
    eccentricity: EccentricitySettings,
    seed: int,
    threads: int,
) -> None:
    ids = load_ids(catalog)
    links = read_network(network, ids)
    measures = measure(links, eccentricity, seed, threads)
    baseline = _load_pool(catalog, nearest).top(n)
    measures.summary.update(
        against_floors(links, baseline, *floors) if floors else relevance(links, baseline),
        short_lists=int((links.lengths < n).sum()),
        bridges=int(links.bridge.sum()),
    )
    write_reachability(measures, ids, reachability)


@remembered(KEPT)
def _load_pool(catalog: Path, nearest: Path) -> Network:
    return read_network(nearest, load_ids(catalog))
