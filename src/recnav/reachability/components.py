"""Strongly connected components, and the bow tie around the largest."""

from enum import IntEnum

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from recnav.network import Links, Network
from recnav.reachability.tarjan import component_labels


class BowTie(IntEnum):
    """An item's place relative to the core."""

    SCC = 0
    IN = 1
    OUT = 2
    TUBE = 3
    TL_IN = 4
    TL_OUT = 5
    OTHER = 6


BOW_TIE_NAMES = tuple(part.name.lower() for part in BowTie)


def components(network: Network) -> np.ndarray:
    """Number each item's strongly connected component: by size, then by its smallest id.

    Component 0 is the core.

    >>> components(Network.from_lists([[1], [2], [1], []]))
    array([1, 0, 0, 2], dtype=int32)
    """
    labels = component_labels(network)
    count = int(labels.max()) + 1
    first_member = np.empty(count, dtype=np.int64)
    first_member[labels[::-1]] = np.arange(network.size)[::-1]
    numbers = np.empty(count, dtype=np.int32)
    numbers[np.lexsort((first_member, -np.bincount(labels)))] = np.arange(count)
    return numbers[labels]


def bow_tie(network: Network, core: np.ndarray) -> np.ndarray:
    """The `BowTie` class of each item, given the mask of the core.

    `in` reaches the core and `out` is reached from it. Of the rest, a `tube` is reached from `in`
    and reaches `out`, `tl_in` is only the first, `tl_out` only the second, and `other` neither.
    """
    upstream = reached(network.backlinks, core) & ~core
    downstream = reached(network.links, core) & ~core
    from_in = reached(network.links, upstream)
    to_out = reached(network.backlinks, downstream)
    conditions = [core, upstream, downstream, from_in & to_out, from_in, to_out]
    return np.select(conditions, list(BowTie)[:-1], BowTie.OTHER).astype(np.int8)


def reached(links: Links, starts: np.ndarray) -> np.ndarray:
    """The mask of the items that any start in the mask leads to, the starts included."""
    # SciPy searches from one node, so one more is added that links to every start.
    size = len(starts)
    targets = np.concatenate([links.targets, np.flatnonzero(starts)], dtype=np.int32)
    offsets = np.append(links.offsets, len(targets)).astype(np.int32)
    graph = sparse.csr_array((np.ones(len(targets)), targets, offsets), shape=(size + 1, size + 1))
    mask = np.zeros(size + 1, dtype=bool)
    mask[csgraph.breadth_first_order(graph, size, return_predecessors=False)] = True
    return mask[:size]
