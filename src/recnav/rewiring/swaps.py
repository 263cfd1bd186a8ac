"""What a swap costs, and what the search for the cheapest one knows."""

from typing import NamedTuple

import numpy as np

from recnav._kernels.compiling import helper, signed
from recnav.network import Links
from recnav.rewiring.clicks import ClickFloor, clicks_lost, least_similarity
from recnav.rewiring.graph import Graph
from recnav.rewiring.rules import Bans, is_banned
from recnav.similarity.candidates import Candidates

# The similarity lost is scaled to -1..1, and each penalty outweighs all that come before it.
# Only the clicks lost have no bound: a bridge from a quiet page can be the lesser harm.
SECOND_SWAP = 4.0
NEAR_BRIDGE = 32.0
FAR_BRIDGE = 48.0
BELOW_FLOOR = 256.0
HARMLESS = NEAR_BRIDGE / 2

# A near bridge joins two items through one of this many candidates of each.
NEAR_TRIED = 8
FAR_TRIED = 64

SWAP = np.dtype(
    [
        ("cost", np.float64),
        ("slot", np.int64),
        ("target", np.int64),
        ("value", np.float64),
        ("splice_slot", np.int64),
        ("splice_value", np.float64),
    ]
)


class SwapSearch(NamedTuple):
    """A draft's components, and all else that choosing swaps needs."""

    graph: Graph
    candidates: Candidates
    groups: np.ndarray
    closed: np.ndarray
    """By item, whether it may gain no link."""
    bans: Bans
    hashes: np.ndarray
    component: np.ndarray
    members: Links
    lacks_entry: np.ndarray
    """By component."""
    scale: float
    clicks: ClickFloor
    click_price: float
    """The cost of a click that is lost."""
    best: np.ndarray
    """One `SWAP`: the cheapest so far."""


@helper
def cost_of(search: SwapSearch, slot: int, target: int, value: float, is_near: bool) -> float:
    """The cost of giving a slot a link of this similarity. A banned link's is infinite."""
    draft = search.graph.draft
    if is_banned(search.bans, signed(draft.owners[slot]), target):
        return np.inf
    loss = draft.values[slot] - value
    lost = clicks_lost(search.clicks, draft, slot, target, value)
    cost = max(loss / search.scale + search.click_price * lost, -1.0)
    if value <= 0:
        cost += NEAR_BRIDGE if is_near else FAR_BRIDGE
    if loss > max(draft.slack[draft.owners[slot]], 0.0):
        cost += BELOW_FLOOR
    if value < least_similarity(search.clicks, signed(draft.owners[slot]), draft.values[slot]):
        cost += BELOW_FLOOR
    return cost


@helper
def note_swap(search: SwapSearch, cost: float, slot: int, target: int, value: float) -> bool:
    """Remember the swap if it is the cheapest so far, and say whether it is."""
    best = search.best[0]
    if cost >= best["cost"]:
        return False
    best["cost"], best["slot"], best["target"], best["value"] = cost, slot, target, value
    best["splice_slot"] = -1
    return True


@helper
def value_of(candidates: Candidates, item: int, target: int) -> float:
    """The similarity of a link. One to an item that is no candidate counts as 0."""
    for entry in range(candidates.offsets[item], candidates.offsets[item + 1]):
        if candidates.targets[entry] == target:
            return candidates.outward[entry]
    return 0.0


@helper
def two_hops_away(candidates: Candidates, item: int, number: int) -> int:
    """The number-th of the NEAR_TRIED x NEAR_TRIED candidates of candidates, or the item itself."""
    entry = candidates.offsets[item] + number // NEAR_TRIED
    if entry >= candidates.offsets[item + 1]:
        return item
    between = candidates.targets[entry]
    entry = candidates.offsets[between] + number % NEAR_TRIED
    return candidates.targets[entry] if entry < candidates.offsets[between + 1] else item
