"""Bring items within so many clicks of an entry page.

One shortest path to each item that is near enough is locked. A deeper item takes any other slot of
a page that is not yet at the limit. If no such slot is left, the lists can reach no more.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recnav._kernels.compiling import flag, helper, kernel, signed
from recnav.reachability.paths import shortest_paths
from recnav.rewiring.draft import EMPTY, first_tried
from recnav.rewiring.graph import NO_SLOT, is_spare, relink
from recnav.rewiring.swaps import FAR_TRIED, HARMLESS, SwapSearch, cost_of, note_swap, value_of

# A link from a page that is one click nearer brings this many times the items along.
_PER_CLICK, _MOST_CLICKS = 2.0, 8
_MOST_HOSTS = 1000


class _Tree(NamedTuple):
    limit: int
    dearest: float
    depth: NDArray[np.int32]
    """Past the limit for an item that is not in the tree."""
    via: NDArray[np.int64]
    queue: NDArray[np.int32]
    hosts: NDArray[np.int32]
    """The pages that may have a slot to give."""
    counts: NDArray[np.int64]
    """Of the hosts, and of the turns that they have had."""


def shorten(search: SwapSearch, entries: NDArray[np.int32], limit: int, most_swaps: float) -> int:
    """Leave the paths locked, and return the number of swaps."""
    graph, size, total, dearest = search.graph, len(search.groups), 0, HARMLESS
    while True:
        depth = shortest_paths(graph.draft.network(), entries).depth
        deep = np.flatnonzero((depth > limit) & ~search.closed)
        deep = deep[np.lexsort((search.hashes[deep], depth[deep]))]
        queue, hosts = np.empty((2, size), np.int32)
        unseen = np.full(size, limit + 1, np.int32)
        tree = _Tree(
            limit, dearest, unseen, np.full(size, NO_SLOT), queue, hosts, np.zeros(2, np.int64)
        )
        graph.locked[:] = False
        swaps = _attach_all(search, tree, entries, deep, float(most_swaps - total))
        if not swaps and dearest == np.inf:
            return total
        # Harmless swaps come first, since each opens the way to more.
        total, dearest = total + swaps, dearest if swaps else np.inf


@kernel
def _attach_all(
    search: SwapSearch,
    tree: _Tree,
    entries: NDArray[np.int32],
    deep: NDArray[np.int64],
    most: float,
) -> int:
    candidates, best, counts, swaps = search.candidates, search.best[0], tree.counts, 0
    for entry in entries:
        _grow(search, tree, signed(entry), signed(NO_SLOT), signed(0))
    for item in deep:
        if tree.depth[item] <= tree.limit or swaps >= most:
            continue
        best["cost"] = np.inf
        for entry in range(candidates.offsets[item], candidates.offsets[item + 1]):
            host, value = signed(candidates.targets[entry]), candidates.inward[entry]
            _consider(search, tree, host, item, value)
        tries = 0
        while tree.dearest == np.inf and counts[0] and tries < _MOST_HOSTS:
            if tries >= FAR_TRIED and best["cost"] < np.inf:
                break
            place = counts[1] % counts[0]
            host = signed(tree.hosts[place])
            if _consider(search, tree, host, item, value_of(candidates, host, item)):
                counts[1], tries = counts[1] + 1, tries + 1
            else:
                counts[0] -= 1
                tree.hosts[place] = tree.hosts[counts[0]]
        if best["cost"] < np.inf:
            relink(search.graph, best["slot"], item, best["value"])
            depth = tree.depth[search.graph.draft.owners[best["slot"]]] + 1
            _grow(search, tree, item, best["slot"], depth)
            swaps += 1
    return swaps


@helper
def _consider(search: SwapSearch, tree: _Tree, host: int, item: int, value: float) -> bool:
    """Note the host's cheapest slot for the item, and say whether it has any to give."""
    graph, has_slot = search.graph, False
    if tree.depth[host] >= tree.limit:
        return False
    for slot in range(first_tried(graph.draft, host), graph.draft.offsets[host + 1]):
        if graph.locked[slot]:
            continue
        has_slot = True
        cost = cost_of(search, slot, item, value, flag(False)) + 1
        if cost >= tree.dearest:
            continue
        cost /= _PER_CLICK ** min(tree.limit - 1 - tree.depth[host], _MOST_CLICKS)
        is_cheaper = cost < search.best[0]["cost"] and search.groups[host] == search.groups[item]
        if is_cheaper and is_spare(graph, slot, item):
            note_swap(search, cost, slot, item, value)
    return has_slot


@helper
def _grow(search: SwapSearch, tree: _Tree, item: int, slot: int, depth: int) -> None:
    """Put the item at this depth, and pass the gain on to what it leads to."""
    draft, done, count = search.graph.draft, 0, 1
    _place(search, tree, item, slot, depth)
    tree.queue[0] = item
    while done < count:
        page = tree.queue[done]
        done += 1
        for link in range(draft.offsets[page], draft.offsets[page + 1]):
            target = signed(draft.targets[link])
            if target != EMPTY and tree.depth[page] + 1 < tree.depth[target]:
                _place(search, tree, target, link, tree.depth[page] + 1)
                tree.queue[count], count = target, count + 1


@helper
def _place(search: SwapSearch, tree: _Tree, item: int, slot: int, depth: int) -> None:
    if tree.via[item] != NO_SLOT:
        search.graph.locked[tree.via[item]] = False
    if slot != NO_SLOT:
        search.graph.locked[slot] = True
    if depth < tree.limit <= tree.depth[item]:
        tree.hosts[tree.counts[0]] = item
        tree.counts[0] += 1
    tree.via[item], tree.depth[item] = slot, depth
