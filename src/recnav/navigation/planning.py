"""Draw the missions that all networks of a catalogue share."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from recnav._kernels.hashing import generator
from recnav.errors import InputError
from recnav.navigation.missions import Missions
from recnav.settings.measures import ClusterSettings
from recnav.settings.method import Method


def plan_missions(
    items: pd.DataFrame, scenarios: Iterable[Method], count: int, sizes: ClusterSettings, seed: int
) -> dict[str, Missions]:
    """The missions of each scenario for which the catalogue has enough items and clusters."""
    clusters, planned = find_clusters(items, sizes), {}
    for scenario in scenarios:
        rng = generator(seed, scenario.name)
        try:
            missions = scenario(
                items=items, size=len(items), clusters=clusters, count=count, rng=rng
            )
            if missions is None:
                continue
            if not isinstance(missions, Missions):
                raise InputError("It must return recnav.Missions.of(starts, goals), or None.")
            missions.check(len(items))
        except InputError as error:
            raise InputError(f"The scenario {scenario.name} failed. {error}") from None
        planned[scenario.name] = missions
    return planned


def find_clusters(items: pd.DataFrame, sizes: ClusterSettings) -> list[np.ndarray]:
    """The positions of each cluster's members, in the order of their first member.

    A `cluster` column names the clusters. Without one, a cluster is the items of one year and one
    set of genres. An item that lacks either is in none.

    >>> films = pd.DataFrame({"year": [1999] * 4, "genres": [["War"], [], ["War"], ["War"]]})
    >>> find_clusters(films, ClusterSettings())
    [array([0, 2, 3])]
    """
    if "cluster" in items:
        keys = items[["cluster"]]
    elif {"year", "genres"} <= set(items):
        genres = ["\0".join(sorted(set(genres))) or None for genres in items["genres"].tolist()]
        keys = items[["year"]].assign(genres=genres)
    else:
        return []
    labels = keys.groupby(list(keys), sort=False).ngroup().fillna(-1).to_numpy(dtype=np.int64)
    counts = np.bincount(labels + 1)
    groups = np.split(np.argsort(labels, kind="stable"), np.cumsum(counts)[:-1])[1:]
    return [members for members in groups if sizes.smallest <= len(members) <= sizes.largest]
