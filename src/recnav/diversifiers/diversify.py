"""Topic diversification (Ziegler et al., 2005)."""

from recnav._kernels.compiling import kernel
from recnav.diversifiers.last_slots import SlotChoice, best_candidate, open_candidates, replace_last
from recnav.network import Network
from recnav.similarity.lookup import sum_similarities
from recnav.similarity.similarities import Similarities


def diversify(similarities: Similarities, n: int, slots: int, threads: int = 1) -> Network:
    """Fill each of the last slots with the pool item least similar, in sum, to the links before."""
    return replace_last(similarities, n, slots, _choose, threads)


@kernel
def _choose(state: SlotChoice) -> None:
    for item in state.items:
        for slot in range(state.kept, state.lists.shape[1]):
            count = open_candidates(state, item, slot)
            chosen, candidates = state.lists[item][:slot], state.candidates[:count]
            sum_similarities(state.lookup, state.scratch, chosen, candidates, state.scores)
            state.lists[item, slot] = best_candidate(state, count, -1)
