"""The most clicks that an item needs to reach any other in its component.

512 breadth-first searches run at once, one bit each: following a link is a single OR of two cache
lines. Only items that some search has just reached are visited, so a long chain stays cheap.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csgraph

from recnav._kernels.compiling import helper, kernel
from recnav._kernels.lanes import (
    LANES,
    either,
    lane_rows,
    load,
    lowest_bit,
    nonzero,
    repeat,
    store,
    without,
)
from recnav._kernels.threads import in_threads
from recnav.network import Links, Network

SEARCHES = 64 * LANES


class _Searches(NamedTuple):
    """One thread's state. In the first three, bit s of row i is about search s and item i."""

    seen: np.ndarray
    frontier: np.ndarray
    arriving: np.ndarray
    running: np.ndarray
    active: np.ndarray
    touched: np.ndarray
    is_touched: np.ndarray


def eccentricities(
    network: Network, core: np.ndarray, starts: np.ndarray | None = None, threads: int = 1
) -> np.ndarray:
    """The eccentricity within the core of each start (masks; by default the core), else -1.

    >>> eccentricities(Network.from_lists([[1], [0, 2], [1], [0]]), np.arange(4) < 3)
    array([ 2,  1,  2, -1], dtype=int32)
    """
    inside = network.adjacency()[core]
    inside = inside[:, core]
    # Neighbours then lie close in memory, and searches that start close together move together.
    order = csgraph.depth_first_order(inside, 0, return_predecessors=False)
    members = np.flatnonzero(core)[order]
    inside = inside[order][:, order]
    links = Network.from_lengths(np.diff(inside.indptr), inside.indices).links
    sources = np.flatnonzero((core if starts is None else starts)[members])
    depths = np.zeros(len(sources), dtype=np.int32)
    size = len(members)

    def work(first: int, stride: int) -> None:
        seen, frontier, arriving, running = (lane_rows(n, np.uint64) for n in (size, size, size, 1))
        active, touched = np.empty((2, size + 1), dtype=np.uint32)
        state = _Searches(seen, frontier, arriving, running, active, touched, np.zeros(size, bool))
        _search(links, sources, depths, state, first, stride)

    in_threads(work, min(threads, -(-len(sources) // SEARCHES)))
    result = np.full(network.size, -1, dtype=np.int32)
    result[members[sources]] = depths
    return result


@kernel
def _search(
    links: Links, sources: np.ndarray, depths: np.ndarray, state: _Searches, first: int, stride: int
) -> None:
    for batch in range(first * SEARCHES, len(sources), stride * SEARCHES):
        for item in range(len(state.seen)):
            store(state.seen, item, repeat(np.uint64(0)))
        count = 0
        for source in sources[batch : batch + SEARCHES]:
            state.seen[source, count // 64] = np.uint64(1) << np.uint64(count % 64)
            store(state.frontier, source, load(state.seen, source))
            state.active[count] = source
            count += 1
        depth = 0
        while count:
            depth += 1
            count = _admit(state, _spread(links, state, count))
            for lane in range(LANES):
                running = state.running[0, lane]
                while running:
                    depths[batch + 64 * lane + lowest_bit(running)] = depth
                    running &= running - np.uint64(1)


@helper
def _spread(links: Links, state: _Searches, active: int) -> int:
    """Send the frontier along its links, and count the items that it touches."""
    offsets, targets = links
    arriving, touched, is_touched = state.arriving, state.touched, state.is_touched
    crowded = 16 * active > len(arriving)
    count = 0
    for item in state.active[:active]:
        searches = load(state.frontier, item)
        for link in range(np.uint64(offsets[item]), np.uint64(offsets[item + 1])):
            target = targets[link]
            store(arriving, target, either(load(arriving, target), searches))
            if not crowded and not is_touched[target]:
                is_touched[target], touched[count] = True, target
                count += 1
    if not crowded:
        return count
    # Looking at every item is then cheaper than keeping a list.
    for item in range(len(arriving)):
        touched[item] = item
    return len(arriving)


@helper
def _admit(state: _Searches, touched: int) -> int:
    """Make the first arrivals the new frontier, and count its items."""
    nothing = running = repeat(np.uint64(0))
    count = 0
    for item in state.touched[:touched]:
        seen = load(state.seen, item)
        fresh = without(load(state.arriving, item), seen)
        store(state.arriving, item, nothing)
        store(state.seen, item, either(seen, fresh))
        store(state.frontier, item, fresh)
        running = either(running, fresh)
        state.is_touched[item] = False
        state.active[count] = item
        count += nonzero(fresh) != 0
    store(state.running, 0, running)
    return count
