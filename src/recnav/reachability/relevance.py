"""How much of a baseline's similarity a network keeps."""

from typing import Any

import numpy as np

from recnav.network import Network

# Sums of similarities are off in their last bits, and a list exactly at its floor meets it.
_TOLERANCE = 1e-7


def relevance(network: Network, baseline: Network) -> dict[str, float]:
    """Summed link similarity over the baseline's: of the network, and of its worst list.

    Lists whose baseline has no similarity do not count. With none left, relevance is 1.
    """
    ours, theirs = _judged(network, baseline)
    return {
        "relevance": round(float(ours.sum() / theirs.sum()), 6) if len(theirs) else 1.0,
        "worst_list_relevance": round(float((ours / theirs).min(initial=1)), 6),
    }


def against_floors(
    network: Network, baseline: Network, floor: float, list_floor: float
) -> dict[str, Any]:
    """The relevance, how many lists are below their floor, and whether all floors are met."""
    ours, theirs = _judged(network, baseline)
    below = int((ours < list_floor * theirs - _TOLERANCE).sum())
    kept = relevance(network, baseline)
    met = not below and kept["relevance"] >= round(floor, 6)
    return {**kept, "lists_below_floor": below, "floors_met": met}


def _judged(network: Network, baseline: Network) -> tuple[np.ndarray, np.ndarray]:
    ours, theirs = network.list_similarity(), baseline.list_similarity()
    return ours[theirs > 0], theirs[theirs > 0]
