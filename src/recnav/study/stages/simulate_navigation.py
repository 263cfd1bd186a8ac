"""Walk one network's missions with each kind of knowledge and walker."""

from pathlib import Path

from recnav.io.stored.networks import read_network
from recnav.io.stored.walks import write_outcomes
from recnav.navigation.outcomes import Run, outcomes_of
from recnav.navigation.walker import walk
from recnav.settings.measures import WalkSettings
from recnav.settings.method import Method
from recnav.study.stages.loaded import load_ids
from recnav.study.stages.scoring import load_missions, load_scores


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
    links = read_network(network, load_ids(catalog))
    planned = load_missions(catalog, missions)
    runs = {}
    for kind in knowledge:
        by_scenario = load_scores(kind, links, catalog, missions, (nearest, vectors, seed), **data)
        for scenario, scores in by_scenario.items():
            for walker in walkers:
                walks = walk(links, planned[scenario], scores, settings, walker(), seed, threads)
                run = Run(scenario, walker.name, kind.name)
                runs[run] = outcomes_of(walks.finds, planned[scenario])
    write_outcomes(runs, outcomes)
