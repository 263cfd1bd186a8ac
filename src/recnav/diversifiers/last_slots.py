"""What the paper's three diversifiers share: keep the first links and choose the last anew."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from recnav._kernels.compiling import helper
from recnav._kernels.threads import in_threads
from recnav.network import Links, Network
from recnav.similarity.lookup import Lookup
from recnav.similarity.similarities import Similarities


class SlotChoice(NamedTuple):
    """What a kernel needs to rewrite `lists[item, kept:]` for each of `items`."""

    items: np.ndarray
    lists: np.ndarray
    kept: int
    pool: Links
    hashes: np.ndarray
    lookup: Lookup
    scratch: np.ndarray
    candidates: np.ndarray
    scores: np.ndarray


def replace_last(
    similarities: Similarities,
    n: int,
    slots: int,
    choose: Callable[[SlotChoice], None],
    threads: int,
) -> Network:
    """Let `choose` rewrite the last slots. The first link stays, and so does a short list."""
    pool, lookup = similarities.nearest, similarities.lookup
    lists = pool.slots(n)
    full = np.flatnonzero(pool.lengths >= n).astype(np.int32)
    longest = int(pool.lengths.max())

    def work(first: int, stride: int) -> None:
        room = np.zeros(lookup.width), np.empty(longest, np.int32), np.empty(longest)
        items, kept = full[first::stride].copy(), max(1, n - slots)
        choose(SlotChoice(items, lists, kept, pool.links, similarities.hashes, lookup, *room))

    in_threads(work, threads)
    return similarities.score(Network.from_slots(lists), threads)


@helper
def holds(links: np.ndarray, target: int) -> bool:
    """Whether a short list holds the target."""
    found = False
    for link in links:
        found |= link == target
    return found


@helper
def open_candidates(state: SlotChoice, item: int, slot: int) -> int:
    """List the item's pool without the links before the slot, and count it."""
    count = 0
    chosen = state.lists[item, state.kept : slot]
    for link in range(state.pool.offsets[item] + state.kept, state.pool.offsets[item + 1]):
        if not holds(chosen, state.pool.targets[link]):
            state.candidates[count] = state.pool.targets[link]
            count += 1
    return count


@helper
def best_candidate(state: SlotChoice, count: int, sign: int) -> int:
    """The candidate with the largest score times `sign`; of several, the first in the pool."""
    best = 0
    for place in range(1, count):
        if sign * state.scores[place] > sign * state.scores[best]:
            best = place
    return state.candidates[best]
