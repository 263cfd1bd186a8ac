"""Win back relevance, with swaps that make nothing unreachable."""

import numpy as np

from recnav._kernels.compiling import helper, kernel, signed
from recnav.rewiring.draft import best_unlisted, first_tried
from recnav.rewiring.graph import Graph, is_spare, relink
from recnav.similarity.candidates import Candidates


def restore_lists(graph: Graph, candidates: Candidates) -> None:
    """Raise each list to its floor, as far as its spare links allow."""
    while raise_lists(graph, candidates, np.flatnonzero(graph.draft.slack < 0), np.inf):
        pass


@kernel
def raise_lists(graph: Graph, candidates: Candidates, items: np.ndarray, wanted: float) -> bool:
    """Make one swap in each list until `wanted` is gained, and say whether any was made."""
    gained = 0.0
    for item in items:
        gained += _raise_list(graph, candidates, item)
        if gained >= wanted:
            break
    return gained > 0


@helper
def _raise_list(graph: Graph, candidates: Candidates, item: int) -> float:
    draft = graph.draft
    entry = best_unlisted(draft, candidates, item)
    if entry < 0:
        return 0.0
    target, value = signed(candidates.targets[entry]), candidates.outward[entry]
    best, gain = -1, 0.0
    for slot in range(draft.offsets[item + 1] - 1, first_tried(draft, item) - 1, -1):
        if value - draft.values[slot] > gain and is_spare(graph, slot, target):
            best, gain = slot, value - draft.values[slot]
    if best >= 0:
        relink(graph, best, target, value)
    return gain
