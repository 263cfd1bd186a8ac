"""Win back relevance and clicks, with swaps that make nothing unreachable."""

import numpy as np
from numpy.typing import NDArray

from recnav._kernels.compiling import helper, kernel, signed
from recnav.rewiring.clicks import ClickFloor
from recnav.rewiring.draft import TOLERANCE, best_unlisted, first_tried
from recnav.rewiring.graph import Graph, is_spare, relink
from recnav.similarity.candidates import Candidates


def largest(amounts: NDArray[np.float64]) -> NDArray[np.int64]:
    """The items whose amount is positive, largest first."""
    items = np.flatnonzero(amounts > 0)
    return items[np.argsort(-amounts[items], kind="stable")]


def restore_lists(graph: Graph, candidates: Candidates) -> None:
    """Raise each list to its floor, as far as its spare links allow."""
    while raise_lists(graph, candidates, np.flatnonzero(graph.draft.slack < 0), np.inf):
        pass


def restore_clicks(
    graph: Graph, candidates: Candidates, clicks: ClickFloor, before: NDArray[np.float64]
) -> None:
    """Raise the lists that lost most of the clicks they had `before`, until the floor holds."""
    draft, is_open = graph.draft, np.ones(len(before), dtype=bool)
    while (deficit := -clicks.surplus(draft)) > 0:
        lost = before - np.bincount(draft.owners, clicks.by_slot(draft), len(before))
        items = np.flatnonzero(is_open & (lost > TOLERANCE))
        if not len(items):
            return
        items = items[np.argsort(-lost[items], kind="stable")]
        # Some lists cannot be raised, so a few more are tried than would do.
        items = items[: np.searchsorted(np.cumsum(lost[items]), deficit) + 1 + len(items) // 50]
        slack = draft.slack[items]
        raise_lists(graph, candidates, items, np.inf)
        is_open[items] = draft.slack[items] > slack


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
