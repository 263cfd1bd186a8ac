"""Strongly connected components. SciPy's would hold the GIL, and need a copy for each length."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recnav._kernels.compiling import kernel, signed
from recnav.network import Links, Network


class _Search(NamedTuple):
    """Pearce's form of Tarjan's search: an item's number is its index, low link and then label."""

    numbers: NDArray[np.int32]
    waiting: NDArray[np.int32]
    path: NDArray[np.int32]
    indices: NDArray[np.int32]
    """By place on the path, the number that its item was given."""
    cursors: NDArray[np.int64]


def component_labels(network: Network, longest: int | None = None) -> NDArray[np.int32]:
    """A number from 0 for each item's component, counting only each list's first links.

    >>> component_labels(Network.from_lists([[1], [2, 0], []]), 1).tolist()
    [2, 1, 0]
    """
    network.check()
    size = network.size
    numbers, waiting, path, indices = np.zeros((4, size), np.int32)
    search = _Search(numbers, waiting, path, indices, np.empty(size, np.int64))
    _label(network.links, longest or len(network.targets), search)
    return np.iinfo(np.int32).max - search.numbers


@kernel
def _label(links: Links, longest: int, search: _Search) -> None:
    numbers, waiting, path, indices, cursors = search
    index, label, waits = 0, 2**31 - 1, 0
    for root in range(len(numbers)):
        if numbers[root]:
            continue
        top, index = 0, index + 1
        path[0], numbers[root], indices[0], cursors[0] = root, index, index, links.offsets[root]
        while top >= 0:
            item = path[top]
            if cursors[top] < min(links.offsets[item + 1], links.offsets[item] + longest):
                target = signed(links.targets[cursors[top]])
                if numbers[target]:
                    numbers[item] = min(numbers[item], numbers[target])
                    cursors[top] += 1
                else:
                    top, index = top + 1, index + 1
                    path[top], numbers[target], indices[top] = target, index, index
                    cursors[top] = links.offsets[target]
                continue
            if numbers[item] < indices[top]:
                waiting[waits], waits = item, waits + 1
            else:
                while waits and numbers[waiting[waits - 1]] >= numbers[item]:
                    numbers[waiting[waits - 1]], waits = label, waits - 1
                numbers[item], label = label, label - 1
            top -= 1
