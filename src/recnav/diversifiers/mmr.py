"""Maximal marginal relevance (Carbonell and Goldstein, 1998), with a penalty on hubs."""

import numpy as np
from numpy.typing import NDArray

from recnav._kernels.compiling import kernel
from recnav._kernels.ties import MILLION
from recnav.diversifiers.last_slots import SlotChoice, best_candidate, open_candidates, replace_last
from recnav.network import Network
from recnav.similarity.lookup import sum_similarities
from recnav.similarity.similarities import Similarities


def mmr(similarities: Similarities, n: int, diversity: float, hub_penalty: float) -> Network:
    """After the first link, fill each slot with the pool item that scores most:

        (1 - diversity) x its similarity to the item
        - diversity x (its greatest similarity to an earlier link + its penalty)

    The penalty is `hub_penalty` x the mean similarity of the item's plain list x log(1 + the
    candidate's links in). Each list sees the changes before it, so they go in a seeded order.
    """
    top = similarities.nearest.top(n)
    scales = MILLION * hub_penalty * top.list_similarity() / n

    def choose(state: SlotChoice) -> None:
        state = state._replace(items=state.items[np.argsort(state.hashes[state.items])])
        _choose(
            state, float(diversity), top.in_degrees, scales, *np.empty((2, len(state.candidates)))
        )

    return replace_last(similarities, n, n, choose, threads=1)


@kernel
def _choose(
    state: SlotChoice,
    diversity: float,
    in_degrees: NDArray[np.int64],
    scales: NDArray[np.float64],
    between: NDArray[np.float64],
    nearest: NDArray[np.float64],
) -> None:
    lookup, scratch, scores = state.lookup, state.scratch, state.scores
    for index, item in enumerate(state.items):
        for target in state.lists[item][state.kept :]:
            in_degrees[target] -= 1
        count = open_candidates(state, item, state.kept)
        own, candidates = state.items[index : index + 1], state.candidates[:count]
        sum_similarities(lookup, scratch, own, candidates, scores)
        for place, candidate in enumerate(candidates):
            penalty = scales[item] * np.log1p(in_degrees[candidate])
            scores[place], nearest[place] = (1 - diversity) * scores[place] - diversity * penalty, 0
        for slot in range(state.kept, state.lists.shape[1]):
            last = state.lists[item][slot - 1 : slot]
            sum_similarities(lookup, scratch, last, candidates, between)
            for place, candidate in enumerate(candidates):
                if candidate == last[0]:
                    scores[place] = -np.inf
                elif between[place] > nearest[place]:
                    scores[place] -= diversity * (between[place] - nearest[place])
                    nearest[place] = between[place]
            state.lists[item, slot] = best_candidate(state, count, 1)
            in_degrees[state.lists[item, slot]] += 1
