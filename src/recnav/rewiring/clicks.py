"""The floor on expected clicks, and the guard on the links of busy pages.

On a busy page, a link that is more similar than the list's mean gives way only to a better one,
and any other only to one of at least half that mean. So however many swaps follow each other, no
new link has less than half the similarity of one that went.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recnav._kernels.compiling import helper, signed
from recnav.accuracy.clicks import ClickEstimate, ClickModel, expected_clicks
from recnav.rewiring.draft import EMPTY, TOLERANCE, Draft

# A busy page has more than this many times the mean traffic.
BUSY = 2.0
FAR_WORSE = 0.5


class ClickFloor(NamedTuple):
    """What the rewiring must keep of the clicks."""

    model: ClickModel
    """Scaled so that the input's mean link expects 1 click. All 0 if there is no floor."""
    total: float
    """The clicks of the input."""
    share: float
    guards: NDArray[np.float64]
    """By item, the mean similarity of its list if the page is busy, else 0."""

    def by_slot(self, draft: Draft) -> NDArray[np.float64]:
        """The clicks that each slot expects."""
        return self.model.of_links(draft.owners, draft.targets, draft.values)

    def surplus(self, draft: Draft) -> float:
        """How far the draft is above the floor, in clicks."""
        return float(self.by_slot(draft).sum()) - (self.share - TOLERANCE) * self.total


def floor_on_clicks(estimate: ClickEstimate, start: Draft, share: float) -> ClickFloor:
    """Keep a share of the clicks of `start`. A share of 0 also lifts the guard."""
    model = estimate.model
    total = float(model.of_links(start.owners, start.targets, start.values).sum())
    if share == 0 or total == 0:
        return ClickFloor(model.scaled(0), 0.0, 0.0, np.zeros(len(start.free)))
    is_filled = start.targets != EMPTY
    lengths = np.bincount(start.owners, is_filled, len(start.free))
    means = np.bincount(start.owners, start.values * is_filled, len(lengths)) / np.maximum(
        lengths, 1
    )
    guards = np.where(estimate.traffic > BUSY, means * (1 + TOLERANCE), 0)
    links = float(lengths.sum())
    return ClickFloor(model.scaled(links / total), links, float(share), guards)


@helper
def least_similarity(clicks: ClickFloor, item: int, old: float) -> float:
    """The least similarity that the guard allows in place of a link of similarity `old`."""
    guard = clicks.guards[item]
    return old if 0 < guard < old else min(FAR_WORSE * guard, old)


@helper
def clicks_lost(clicks: ClickFloor, draft: Draft, slot: int, target: int, value: float) -> float:
    """The clicks that a slot loses if it gets this link in place of its own."""
    item, old = signed(draft.owners[slot]), signed(draft.targets[slot])
    own = expected_clicks(clicks.model, item, old, draft.values[slot])
    return own - expected_clicks(clicks.model, item, target, value)
