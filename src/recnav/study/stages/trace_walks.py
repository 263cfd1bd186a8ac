"""Walk one network's missions again, and keep one walk of each scenario page by page."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from recnav.evaluation.navigability import is_circular
from recnav.io.stored.catalogs import read_items
from recnav.io.stored.networks import read_network
from recnav.navigation.outcomes import Run, outcomes_of
from recnav.navigation.walker import walk
from recnav.report.example_walks import example_walk
from recnav.settings.measures import WalkSettings
from recnav.settings.method import Method
from recnav.study.stages.loaded import load_ids
from recnav.study.stages.scoring import load_missions, load_scores

# Only so many of the first missions are traced, which bounds the memory.
_MOST_TRACED_STEPS = 2**24


def trace_walks(
    catalog: Path,
    missions: Path,
    network: Path,
    nearest: Path,
    vectors: Path,
    walks: Path,
    knowledge: list[Method],
    walker: Method,
    settings: WalkSettings,
    most_steps: int,
    seed: int,
    **data: Path,
) -> None:
    """The walker gets the first of `knowledge` that the catalogue can give."""
    links, items = read_network(network, load_ids(catalog)), read_items(catalog)
    tables = []
    for kind in knowledge:
        scored = load_scores(kind, links, catalog, missions, (nearest, vectors, seed), **data)
        for scenario, scores in scored.items():
            planned = load_missions(catalog, missions)[scenario]
            finds = walk(links, planned, scores, settings, walker(), seed).finds
            completed = (outcomes_of(finds, planned).found == planned.wanted).mean()
            count = max(1, _MOST_TRACED_STEPS // (planned.goals.shape[1] * settings.steps))
            first = replace(planned, starts=planned.starts[:count], goals=planned.goals[:count])
            traced = walk(links, first, scores, settings, walker(), seed, trace=True)
            run = Run(scenario, walker.name, kind.name)
            table = example_walk(traced, first, links, items, most_steps)
            circular = is_circular(run._replace(knowledge=kind.base or kind.name), False)
            tables.append(table.assign(**run._asdict(), completed=completed, circular=circular))
        if tables:
            break
    (pd.concat(tables) if tables else pd.DataFrame()).to_parquet(walks, index=False)
