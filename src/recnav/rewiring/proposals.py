"""Each list's best swap, and the choice among them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recnav.similarity.candidates import Candidates


class Swaps(NamedTuple):
    """By list, its best swap."""

    merits: NDArray[np.float64]
    slots: NDArray[np.int64]
    entries: NDArray[np.int64]


def best_swaps(
    swaps: Swaps, candidates: Candidates, count: int, least: float = 0
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The slots and candidates of the best swaps, one per target: two would win the same walks."""
    lists = np.flatnonzero(swaps.merits > least)
    lists = lists[np.argsort(-swaps.merits[lists], kind="stable")]
    firsts = np.unique(candidates.targets[swaps.entries[lists]], return_index=True)[1]
    lists = lists[np.sort(firsts)[:count]]
    return swaps.slots[lists], swaps.entries[lists]
