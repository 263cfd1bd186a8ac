"""Simulated visitors: the same missions on all lists, with all knowledge that the input allows."""

import logging
from collections.abc import Iterator
from typing import Any

import numpy as np

from recnav.audit.inputs.load import Inputs
from recnav.navigation.files import Run
from recnav.navigation.habits import Habits
from recnav.navigation.planning import plan_missions
from recnav.navigation.scores import scores_for
from recnav.navigation.success import success_table
from recnav.navigation.walker import walk
from recnav.reporting.navigability_tables import is_circular
from recnav.settings.audit import AuditSettings
from recnav.settings.method import method
from recnav.settings.methods import SCENARIOS

logger = logging.getLogger(__name__)

Row = dict[str, Any]

KNOWLEDGE = ("random", "neighbors", "title", "metadata", "similarity", "optimal")
PLAUSIBLE = ("neighbors", "title", "metadata")
"""What a person could know. The others are yardsticks."""


def simulate(inputs: Inputs, settings: AuditSettings, threads: int) -> list[list[Row]]:
    """For each input, a row for each scenario and knowledge.

    All inputs but the first also get their paired difference from the first.
    """
    items, seed = inputs.items.frame, settings.seed
    is_named, is_large = "cluster" in items, len(items) > settings.optimal_up_to
    sizes = settings.named_clusters if is_named else settings.clusters
    scenarios = [method("scenarios", name) for name in SCENARIOS]
    planned = plan_missions(items, scenarios, settings.missions, sizes, seed)
    rows: list[list[Row]] = [[] for _ in inputs.lists]
    baselines: dict[Run, np.ndarray] = {}
    for name, place, knowledge in _each_knowledge(inputs):
        lists = inputs.lists[place]
        for scenario, missions in planned.items():
            if name == "optimal" and is_large and scenario != "point_to_point":
                continue
            run, scores = Run(scenario, "greedy", name), scores_for(knowledge, missions)
            walks = walk(lists.network, missions, scores, settings.walk, Habits(), seed, threads)
            found = (walks.finds > 0).sum(axis=1)[None]
            table = success_table(
                found, missions.wanted, settings.intervals, seed, baselines.get(run)
            )
            if place == 0:
                baselines[run] = found
            # Clusters that a user names are not made from the metadata.
            circular = is_circular(run, lists.optimises_similarity)
            circular &= not (is_named and name == "metadata")
            values = {key: float(column[0]) for key, column in table.items()}
            rows[place].append(
                {"scenario": scenario, "knowledge": name, **values, "circular": circular}
            )
    return [sorted(own, key=lambda row: list(planned).index(row["scenario"])) for own in rows]


def point_to_point(rows: list[Row]) -> dict[str, Row]:
    """The rows about finding one item, by knowledge."""
    return {row["knowledge"]: row for row in rows if row["scenario"] == "point_to_point"}


def best_knowledge(rows: list[Row]) -> str:
    """The plausible knowledge that finds an item most often."""
    found = point_to_point(rows)
    return max((name for name in PLAUSIBLE if name in found), key=lambda n: found[n]["success"])


def _each_knowledge(inputs: Inputs) -> Iterator[tuple[str, int, Any]]:
    """Each kind of knowledge for each input that allows it. What the items give is built once."""
    for name in KNOWLEDGE:
        logger.info("Simulating visitors with %s knowledge", name)
        know = method("knowledge", name)
        shared = know(items=inputs.items.frame) if "items" in know.parameters() else None
        for place, lists in enumerate(inputs.lists):
            own = {"network": lists.network, "similarities": lists.similarities}
            knowledge = know(**own) if any(map(own.get, know.parameters())) else shared
            if knowledge is not None:
                yield name, place, knowledge
