"""How often an item's recommendations recommend each other."""

import numpy as np

from recnav._kernels.compiling import kernel
from recnav.network import Links, Network


def clustering(network: Network) -> np.ndarray:
    """For each item, the links among its k targets over k(k - 1); 0 if k < 2.

    >>> clustering(Network.from_lists([[1, 2], [2], []]))
    array([0.5, 0. , 0. ])
    """
    among = np.zeros(network.size, dtype=np.int64)
    _count_links_among_targets(network.links, np.zeros(network.size, dtype=np.uint8), among)
    lengths = network.lengths
    return among / np.maximum(lengths * (lengths - 1), 1)


@kernel
def _count_links_among_targets(links: Links, listed: np.ndarray, among: np.ndarray) -> None:
    offsets, targets = links
    for item in range(len(among)):
        own = targets[offsets[item] : offsets[item + 1]]
        for target in own:
            listed[target] = 1
        count = 0
        for target in own:
            for link in range(np.uint64(offsets[target]), np.uint64(offsets[target + 1])):
                count += listed[targets[link]]
        among[item] = count
        for target in own:
            listed[target] = 0
