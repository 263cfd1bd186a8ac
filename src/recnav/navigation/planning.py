"""Draw the missions that all networks of a catalogue share."""

import logging
from collections.abc import Iterable

import numpy as np
import pandas as pd

from recnav.compute.hashing import generator
from recnav.errors import InputError
from recnav.navigation.clusters import find_clusters
from recnav.navigation.missions import Missions
from recnav.settings.measures import ClusterSettings
from recnav.settings.method import Method

log = logging.getLogger(__name__)


def plan_missions(
    items: pd.DataFrame, scenarios: Iterable[Method], count: int, sizes: ClusterSettings, seed: int
) -> dict[str, Missions]:
    """The missions of each scenario for which the catalogue has enough items and clusters."""
    clusters = find_clusters(items, sizes)
    log.info("%d items, %d clusters", len(items), len(clusters))
    planned = {
        scenario.name: scenario(
            size=len(items), clusters=clusters, count=count, rng=generator(seed, scenario.name)
        )
        for scenario in scenarios
    }
    possible = {name: missions for name, missions in planned.items() if missions is not None}
    for name, missions in possible.items():
        if fault := _fault(missions, len(items)):
            raise InputError(f"the scenario {name} returned {fault}")
    return possible


def _fault(missions: Missions, size: int) -> str | None:
    """What, in a user's own scenario, would make the walker count wrongly."""
    starts, (offsets, members) = missions.starts, missions.members
    if missions.goals.size == 0:
        return "no mission or no goal"
    if len(starts) != len(missions.goals):
        return f"{len(starts)} starts for {len(missions.goals)} missions"
    if starts.min() < 0 or max(starts.max(), members.max(initial=0)) >= size:
        return f"a position outside 0 to {size - 1}"
    sizes = np.diff(offsets)
    memberships = np.repeat(np.arange(len(sizes)), sizes) * size + members
    if sizes.min() == 0 or len(np.unique(memberships)) < len(members):
        return "a goal that is empty or holds an item twice"
    if missions.find_all:
        holds_start = np.isin(missions.goals[:, 0].astype(np.int64) * size + starts, memberships)
        if missions.goals.shape[1] > 1 or sizes.min() < 2 or not holds_start.all():
            return "find_all without a single goal that holds the start and other items"
    return None
