"""Knowledge turned towards the goals of some missions, in the form that the walker reads."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from recnav.compute.kernels import kernel
from recnav.compute.lanes import LANES, add_scaled, lane_rows, load, repeat, store
from recnav.compute.sparse import Rows, rows_of, unit_rows
from recnav.compute.ties import millionths
from recnav.errors import InputError
from recnav.navigation.knowledge import Knowledge
from recnav.navigation.missions import Missions

# With vectors this long, walks would compute most scores several times over. A table of them
# is then faster, as long as it stays small.
_LONG_VECTORS = 32
_TABLE_CELLS = 2**25


class Scores(NamedTuple):
    """An item scores `profiles[goal] @ features[item]`, which `table` may hold in millionths."""

    features: Rows
    profiles: Rows
    table: np.ndarray
    width: int
    knows_distances: bool


def as_knowledge(returned: Any) -> Knowledge:
    """Plain item vectors stand for their cosine."""
    if isinstance(returned, Knowledge):
        return replace(returned, features=sparse.csr_array(returned.features))
    return Knowledge(sparse.csr_array(unit_rows(returned)))


def scores_for(knowledge: Any, missions: Missions) -> Scores:
    """A set of targets is scored by the mean over its members, found or not."""
    knowledge = as_knowledge(knowledge)
    size, width = knowledge.features.shape
    profiles = missions.goal_means(size) @ knowledge.features
    if knowledge.affinity is not None:
        profiles = profiles @ knowledge.affinity
    goals = profiles.shape[0]
    features, wanted = rows_of(knowledge.features), rows_of(sparse.csr_array(profiles))
    if not (np.isfinite(features.values).all() and np.isfinite(wanted.values).all()):
        raise InputError("a walker's knowledge holds a missing or infinite number")
    if knowledge.features.nnz < _LONG_VECTORS * size or goals * size > _TABLE_CELLS:
        table = np.zeros((0, 0), dtype=np.float32)
        return Scores(features, wanted, table, width, knowledge.knows_distances)
    table = np.empty((goals, size), dtype=np.float32)
    _tabulate(features, wanted, lane_rows(width, np.float64), lane_rows(1, np.float64), table)
    nothing = rows_of(sparse.csr_array((0, 0)))
    return Scores(nothing, nothing, table, 0, knowledge.knows_distances)


@kernel
def _tabulate(
    features: Rows, profiles: Rows, spread: np.ndarray, sums: np.ndarray, table: np.ndarray
) -> None:
    goals, size = table.shape
    for first in range(0, goals, LANES):
        lanes = min(LANES, goals - first)
        for lane in range(lanes):
            for entry in range(profiles.offsets[first + lane], profiles.offsets[first + lane + 1]):
                spread[profiles.columns[entry], lane] = profiles.values[entry]
        for item in range(size):
            total = repeat(0.0)
            start, end = features.offsets[item], features.offsets[item + 1]
            for entry in range(np.uint64(start), np.uint64(end)):
                total = add_scaled(
                    total, load(spread, features.columns[entry]), features.values[entry]
                )
            store(sums, 0, total)
            for lane in range(lanes):
                table[first + lane, item] = millionths(sums[0, lane])
        for entry in range(profiles.offsets[first], profiles.offsets[first + lanes]):
            store(spread, profiles.columns[entry], repeat(0.0))
