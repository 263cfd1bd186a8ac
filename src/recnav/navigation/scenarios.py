"""The three ways of seeking information. Each gives None for a catalogue too small for it.

Unless `draw` is `uniform`, items and clusters are drawn in proportion to their weight, and those
without any do not count towards the catalogue's size.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from recnav.accuracy.traffic import weights_of
from recnav.errors import InputError
from recnav.navigation.missions import Missions

Clusters = list[NDArray[np.int64]]


def point_to_point(
    size: int,
    count: int,
    rng: np.random.Generator,
    draw: str = "uniform",
    items: pd.DataFrame | None = None,
) -> Missions | None:
    """Find one random item from another, whether or not a path exists."""
    weights = _weights(draw, items)
    if (size if weights is None else np.count_nonzero(weights)) < 2:
        return None
    if weights is None:
        starts = rng.integers(size, size=count)
        targets = (starts + rng.integers(1, size, size=count)) % size
    else:
        starts, targets = _weighted_pairs(weights, count, rng)
    return Missions.of(starts.tolist(), targets.reshape(-1, 1, 1).tolist())


def berrypicking(
    clusters: Clusters,
    count: int,
    rng: np.random.Generator,
    goals: int,
    draw: str = "uniform",
    items: pd.DataFrame | None = None,
) -> Missions | None:
    """Start in one random cluster and reach any member of each of `goals` others, in turn."""
    weights = _weights(draw, items)
    clusters, chances = _weighed(clusters, weights)
    if len(clusters) <= goals:
        return None
    routes = [rng.choice(len(clusters), goals + 1, replace=False, p=chances) for _ in range(count)]
    return Missions.of(
        _random_members([clusters[route[0]] for route in routes], weights, rng),
        [[clusters[stop].tolist() for stop in route[1:]] for route in routes],
    )


def foraging(
    clusters: Clusters,
    count: int,
    rng: np.random.Generator,
    draw: str = "uniform",
    items: pd.DataFrame | None = None,
) -> Missions | None:
    """Start at a random member of a random cluster and find the others."""
    weights = _weights(draw, items)
    clusters, chances = _weighed(clusters, weights)
    if not clusters:
        return None
    patches = [clusters[number] for number in rng.choice(len(clusters), count, p=chances)]
    goals = [[patch.tolist()] for patch in patches]
    return Missions.of(_random_members(patches, weights, rng), goals, find_all=True)


def _weights(draw: str, items: pd.DataFrame | None) -> NDArray[np.float64] | None:
    if draw == "uniform":
        return None
    if (weights := weights_of(items, "ratings" if draw == "popularity" else "weight")) is None:
        raise InputError(f"To draw missions by {draw}, the items need weights or ratings.")
    return weights


def _weighted_pairs(
    weights: NDArray[np.float64], count: int, rng: np.random.Generator
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """A start by weight, and then one of the other items by weight."""
    # Lightest first, so that a heavy item does not round the others away.
    order = np.argsort(weights, kind="stable")[np.count_nonzero(weights == 0) :]
    weights = weights[order]
    starts, ends = rng.choice(len(order), count, p=weights / weights.sum()), np.cumsum(weights)
    before, after = np.append(0, ends)[starts], ends[-1] - ends[starts]
    points = rng.random(count) * (before + after)
    targets = np.searchsorted(ends, points + weights[starts] * (points >= before), side="right")
    return order[starts], order[np.minimum(targets, len(order) - 1)]


def _weighed(
    clusters: Clusters, weights: NDArray[np.float64] | None
) -> tuple[Clusters, NDArray[np.float64] | None]:
    """The clusters that can be drawn, and their chances unless all are alike."""
    if weights is None:
        return clusters, None
    sums = np.array([weights[cluster].sum() for cluster in clusters])
    return [clusters[number] for number in np.flatnonzero(sums)], sums[sums > 0] / sums.sum()


def _random_members(
    clusters: Clusters, weights: NDArray[np.float64] | None, rng: np.random.Generator
) -> list[int]:
    if weights is not None:
        return [int(rng.choice(each, p=weights[each] / weights[each].sum())) for each in clusters]
    places = rng.integers([len(cluster) for cluster in clusters])
    return [cluster[place] for cluster, place in zip(clusters, places, strict=True)]
