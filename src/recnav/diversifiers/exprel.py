"""Expanded relevance (Küçüktunç et al., 2013)."""

import numpy as np

from recnav._kernels.compiling import helper, kernel
from recnav.diversifiers.last_slots import SlotChoice, best_candidate, open_candidates, replace_last
from recnav.network import Network
from recnav.similarity.lookup import sum_similarities
from recnav.similarity.similarities import Similarities


def exprel(similarities: Similarities, n: int, slots: int, threads: int = 1) -> Network:
    """Fill each of the last slots with the pool item that opens up the most relevance.

    A candidate earns its own similarity to the item, and that of each of its top n - 1 which is
    not the item, an earlier link, or in an earlier link's top n - 1.
    """

    def choose(state: SlotChoice) -> None:
        most = len(state.candidates) * n + 1
        places = np.zeros(similarities.size, np.int32)
        _choose(state, places, np.empty(most + n * n + 1, np.int32), np.empty(most))

    return replace_last(similarities, n, slots, choose, threads)


@kernel
def _choose(state: SlotChoice, places: np.ndarray, met: np.ndarray, gains: np.ndarray) -> None:
    """`met` lists first the covered items and then the new ones; `places` finds them, from 1."""
    for index, item in enumerate(state.items):
        for slot in range(state.kept, state.lists.shape[1]):
            candidates = state.candidates[: open_candidates(state, item, slot)]
            count = _meet(item, places, met, 0)
            for link in state.lists[item][:slot]:
                count = _meet_with_top(state, link, places, met, count)
            covered = count
            for candidate in candidates:
                count = _meet_with_top(state, candidate, places, met, count)

            source = state.items[index : index + 1]
            sum_similarities(state.lookup, state.scratch, source, candidates, state.scores)
            sum_similarities(state.lookup, state.scratch, source, met[covered:count], gains)
            for place, candidate in enumerate(candidates):
                start, end = _top(state, candidate)
                for beyond in state.pool.targets[start:end]:
                    if places[beyond] > covered:
                        state.scores[place] += gains[places[beyond] - covered - 1]
            state.lists[item, slot] = best_candidate(state, len(candidates), 1)
            for other in met[:count]:
                places[other] = 0


@helper
def _top(state: SlotChoice, item: int) -> tuple[int, int]:
    """Where the item's top n - 1 stand in the pool."""
    start = state.pool.offsets[item]
    return start, min(start + state.lists.shape[1] - 1, state.pool.offsets[item + 1])


@helper
def _meet(item: int, places: np.ndarray, met: np.ndarray, count: int) -> int:
    if places[item] == 0:
        met[count] = item
        count += 1
        places[item] = count
    return count


@helper
def _meet_with_top(
    state: SlotChoice, item: int, places: np.ndarray, met: np.ndarray, count: int
) -> int:
    count = _meet(item, places, met, count)
    start, end = _top(state, item)
    for beyond in state.pool.targets[start:end]:
        count = _meet(beyond, places, met, count)
    return count
