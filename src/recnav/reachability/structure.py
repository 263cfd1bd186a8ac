"""What an audit measures beyond a study's row: traps, and growth with N."""

import numpy as np
import pandas as pd

from recnav.network import Network
from recnav.reachability.components import components

_GROWTH_POINTS = 20


def closed_traps(network: Network, component: np.ndarray) -> np.ndarray:
    """The mask of the items in a component, not the core, of several items that no link leaves.

    >>> network = Network.from_lists([[1], [0, 2], [3], [2], []])
    >>> closed_traps(network, components(network))
    array([False, False,  True,  True, False])
    """
    starts = np.repeat(component, network.lengths)
    closed = np.bincount(component) > 1
    closed[starts[starts != component[network.targets]]] = False
    closed[0] = False
    return closed[component]


def growth(uncut: Network, audited: int, up_to: int) -> pd.DataFrame:
    """The core and the orphans as lists grow to `up_to` links, or to `audited` if that is more."""
    longest = min(int(uncut.lengths.max()), max(audited, up_to))
    lengths = np.arange(1, longest + 1)
    if longest > _GROWTH_POINTS:
        lengths = np.union1d(np.geomspace(1, longest, _GROWTH_POINTS).round().astype(int), audited)
    rows = []
    network = uncut
    for n in lengths[::-1].tolist():
        network = network.top(n)
        core, orphans = (components(network) == 0).sum(), (network.in_degrees == 0).sum()
        rows.append({"n": n, "largest_scc": core, "orphans": orphans})
    return pd.DataFrame(rows[::-1])
