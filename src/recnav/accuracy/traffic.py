"""How busy each page is: known from the items, or guessed from the lists."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from recnav.network import Network

# A list is flat if its scores fall by less than this share of the usual fall.
_FLAT = 0.25


def weights_of(items: pd.DataFrame | None, first: str = "weight") -> NDArray[np.float64] | None:
    """The items' `weight`, else their number of `ratings`, as shares of the largest."""
    for name in (first, "weight", "ratings"):
        if items is not None and name in items:
            weights = items[name].to_numpy(np.float64, na_value=0)
            if weights.any():
                return weights / weights.max()
    return None


def guess_traffic(lists: Network) -> NDArray[np.float64]:
    """Each page's links in, plus one, and less for a page whose list is flat.

    Scores tie where a few users are all that a recommender has to go by.
    """
    traffic = 1.0 + lists.in_degrees
    first = np.append(lists.similarity, 0)[lists.offsets[:-1]]
    falls = 1 - lists.last_similarity() / np.where(first > 0, first, np.inf)
    falls = np.where(lists.lengths > 1, np.abs(falls), 0)
    if not falls.any():
        return traffic
    usual = _FLAT * falls[lists.lengths > 1].mean()
    return traffic * np.where(lists.lengths > 1, np.minimum(falls / usual, 1), 1)
