"""A random last link: the paper's upper bound for reachability."""

from recnav._kernels.compiling import kernel
from recnav._kernels.ties import draw, draw_below
from recnav.diversifiers.last_slots import SlotChoice, holds, replace_last
from recnav.network import Network
from recnav.similarity.similarities import Similarities


def random(similarities: Similarities, n: int, slots: int, threads: int = 1) -> Network:
    """Fill each of the last slots with any other item that the list lacks, uniformly."""
    return replace_last(similarities, n, slots, _choose, threads)


@kernel
def _choose(state: SlotChoice) -> None:
    size, n = state.lists.shape
    for item in state.items:
        key, attempt = draw(state.hashes[item], n), 0
        for slot in range(state.kept, n):
            target = item
            while target == item or holds(state.lists[item, :slot], target):
                attempt += 1
                target = draw_below(key, attempt, size)
            state.lists[item, slot] = target
