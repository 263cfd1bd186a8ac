"""What any diversifier must return, a user's own included."""

from typing import Any

import numpy as np

from recnav.errors import InputError
from recnav.networks.network import Network
from recnav.settings.method import Method
from recnav.similarity.similarities import Similarities


def build(diversifier: Method, similarities: Similarities, n: int, threads: int = 1) -> Network:
    """Call a diversifier, check its lists and fill in any similarities that it left out.

    It may return a `Network`, or one list of positions an item.
    """
    lists: Any = diversifier(similarities=similarities, n=n, threads=threads)
    network = lists if isinstance(lists, Network) else Network.from_lists(lists)
    if fault := _fault(network, similarities.size, n):
        raise InputError(f"the diversifier {diversifier.name} returned {fault}")
    unscored = np.isnan(network.similarity).any()
    return similarities.score(network, threads) if unscored else network


def _fault(network: Network, size: int, n: int) -> str | None:
    if network.size != size:
        return f"{network.size} lists for {size} items"
    if network.lengths.max() > n:
        return f"a list of more than {n} links"
    if ((network.targets < 0) | (network.targets >= size)).any():
        return f"a link to a position outside 0 to {size - 1}"
    if (network.sources == network.targets).any():
        return "a link from an item to itself"
    if (np.diff(np.sort(network.sources.astype(np.int64) * size + network.targets)) == 0).any():
        return "a list that holds an item twice"
    return None
