"""Draw the missions that all networks of a catalogue share."""

import logging
from collections.abc import Iterable

import pandas as pd

from recnav.compute.hashing import generator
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
    return {name: missions for name, missions in planned.items() if missions is not None}
