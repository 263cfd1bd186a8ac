"""The three ways of seeking information. Each gives None for a catalogue too small for it."""

import numpy as np

from recnav.navigation.missions import Missions


def point_to_point(size: int, count: int, rng: np.random.Generator) -> Missions | None:
    """Find one random item from another, whether or not a path exists."""
    if size < 2:
        return None
    starts = rng.integers(size, size=count)
    targets = (starts + rng.integers(1, size, size=count)) % size
    return Missions.of(starts.tolist(), targets.reshape(-1, 1, 1).tolist())


def berrypicking(
    clusters: list[np.ndarray], count: int, rng: np.random.Generator, goals: int
) -> Missions | None:
    """Start in one random cluster and reach any member of each of `goals` others, in turn."""
    if len(clusters) <= goals:
        return None
    routes = [rng.choice(len(clusters), goals + 1, replace=False) for _ in range(count)]
    return Missions.of(
        _random_members([clusters[route[0]] for route in routes], rng),
        [[clusters[stop].tolist() for stop in route[1:]] for route in routes],
    )


def foraging(clusters: list[np.ndarray], count: int, rng: np.random.Generator) -> Missions | None:
    """Start at a random member of a random cluster and find the others."""
    if not clusters:
        return None
    patches = [clusters[number] for number in rng.integers(len(clusters), size=count)]
    goals = [[patch.tolist()] for patch in patches]
    return Missions.of(_random_members(patches, rng), goals, find_all=True)


def _random_members(clusters: list[np.ndarray], rng: np.random.Generator) -> list[int]:
    places = rng.integers([len(cluster) for cluster in clusters])
    return [cluster[place] for cluster, place in zip(clusters, places, strict=True)]
