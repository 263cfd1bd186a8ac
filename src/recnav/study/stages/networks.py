"""The stages that build networks, measure them and walk them.

There are hundreds of these jobs, so a worker keeps what they would each load again.
"""

import logging
from pathlib import Path

from recnav.diversifiers.contract import build
from recnav.evaluation.reachability import measure_network
from recnav.evaluation.simulation import Simulation
from recnav.io.stored.catalogs import read_catalog
from recnav.io.stored.networks import (
    read_network,
    read_similarities,
    write_network,
    write_similarities,
)
from recnav.io.stored.reachability import write_reachability
from recnav.io.stored.walks import read_missions, write_missions, write_outcomes
from recnav.navigation.planning import plan_missions
from recnav.network import Network
from recnav.report.example_walks import example_walks
from recnav.settings.measures import ClusterSettings, EccentricitySettings, WalkSettings
from recnav.settings.method import Method
from recnav.similarity.algorithms import compute_similarities
from recnav.similarity.similarities import Similarities
from recnav.study.runner.cache import cached

logger = logging.getLogger(__name__)

_catalog = cached(read_catalog)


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
    items = read_catalog(catalog, **data)
    similarities = compute_similarities(items, algorithm, pool, seed, threads)
    logger.info("%d items with %d features", *similarities.matrix.shape)
    write_similarities(similarities, items.ids, nearest, vectors)


def build_network(
    catalog: Path,
    nearest: Path,
    vectors: Path,
    network: Path,
    diversifier: Method,
    n: int,
    seed: int,
    threads: int,
    **data: Path,
) -> None:
    items, similarities = _catalog(catalog, **data), _similarities(catalog, nearest, vectors, seed)
    built = build(diversifier, similarities, n, threads, items.items, items.events)
    logger.info("%d links, %d short lists", len(built.targets), (built.lengths < n).sum())
    write_network(built, items.ids, network)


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
    ids = _catalog(catalog).ids
    links, baseline = read_network(network, ids), _pool(catalog, nearest).top(n)
    measures = measure_network(links, n, baseline, floors, eccentricity, seed, threads)
    write_reachability(measures, ids, reachability)


def build_missions(
    catalog: Path,
    missions: Path,
    scenarios: list[Method],
    count: int,
    clusters: ClusterSettings,
    seed: int,
) -> None:
    items = _catalog(catalog)
    write_missions(
        plan_missions(items.items, scenarios, count, clusters, seed), items.ids, missions
    )


def simulate_navigation(
    catalog: Path,
    nearest: Path,
    vectors: Path,
    missions: Path,
    network: Path,
    outcomes: Path,
    knowledge: list[Method],
    walkers: list[Method],
    settings: WalkSettings,
    seed: int,
    threads: int,
    **data: Path,
) -> None:
    simulation = _simulation(catalog, missions, settings, seed, **data)
    links = read_network(network, simulation.catalog.ids)
    similarities = _similarities(catalog, nearest, vectors, seed)
    write_outcomes(simulation.run(links, similarities, knowledge, walkers, threads), outcomes)


def trace_walks(
    catalog: Path,
    nearest: Path,
    vectors: Path,
    missions: Path,
    network: Path,
    walks: Path,
    scenarios: list[Method],
    knowledge: list[Method],
    walker: Method,
    settings: WalkSettings,
    most_steps: int,
    seed: int,
    **data: Path,
) -> None:
    simulation = _simulation(catalog, missions, settings, seed, **data)
    links = read_network(network, simulation.catalog.ids)
    similarities = _similarities(catalog, nearest, vectors, seed)
    table = example_walks(simulation, links, similarities, scenarios, knowledge, walker, most_steps)
    table.to_parquet(walks, index=False)


@cached
def _pool(catalog: Path, nearest: Path) -> Network:
    return read_network(nearest, _catalog(catalog).ids)


@cached
def _similarities(catalog: Path, nearest: Path, vectors: Path, seed: int) -> Similarities:
    return read_similarities(_catalog(catalog).ids, nearest, vectors, seed)


@cached
def _simulation(
    catalog: Path, missions: Path, settings: WalkSettings, seed: int, **data: Path
) -> Simulation:
    items = read_catalog(catalog, **data)
    return Simulation(items, read_missions(missions, items.ids), settings, seed)
