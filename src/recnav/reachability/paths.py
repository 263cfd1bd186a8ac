"""The fewest clicks from some pages to all others."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recnav._kernels.compiling import kernel
from recnav.network import Links, Network


class Paths(NamedTuple):
    """By item. Both are -1 where no start leads, and a start has no parent."""

    depth: NDArray[np.int32]
    parent: NDArray[np.int32]


def shortest_paths(network: Network, starts: NDArray[np.integer]) -> Paths:
    """From the nearest of these positions.

    >>> shortest_paths(Network.from_lists([[1], [2], [], [0]]), np.array([0])).depth.tolist()
    [0, 1, 2, -1]
    """
    paths = Paths(*np.full((2, network.size), -1, np.int32))
    queue, firsts = np.empty(network.size, np.int32), np.unique(starts)
    queue[: len(firsts)], paths.depth[firsts] = firsts, 0
    if len(firsts):
        _search(network.links, paths, queue, len(firsts))
    return paths


@kernel
def _search(links: Links, paths: Paths, queue: NDArray[np.int32], count: int) -> None:
    done = 0
    while done < count:
        page = queue[done]
        done += 1
        for link in range(links.offsets[page], links.offsets[page + 1]):
            target = links.targets[link]
            if paths.depth[target] < 0:
                paths.depth[target], paths.parent[target] = paths.depth[page] + 1, page
                queue[count], count = target, count + 1
