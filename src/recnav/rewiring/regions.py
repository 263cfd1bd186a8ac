"""The items that lead to their group's root, or that it leads to, as swaps add more."""

from typing import NamedTuple

import numpy as np

from recnav._kernels.compiling import helper, kernel, signed
from recnav.rewiring.draft import EMPTY
from recnav.rewiring.graph import NO_SLOT
from recnav.rewiring.swaps import SwapSearch

OUTSIDE, ROOT = -2, -1


class Region(NamedTuple):
    """The arrays after `usable` are by group, and point into it."""

    is_downstream: bool
    via: np.ndarray
    """By item, the slot through which it joined, or `ROOT` or `OUTSIDE`."""
    queue: np.ndarray
    usable: np.ndarray
    """The members that can be a swap's other end, in the order that they joined."""
    starts: np.ndarray
    ends: np.ndarray
    oldest: np.ndarray
    """The first member that may still want an entry (upstream) or have an empty slot."""
    turn: np.ndarray


def region_of(search: SwapSearch, roots: np.ndarray, is_downstream: bool) -> Region:
    """All that the roots lead to, or all that leads to them."""
    size, sizes = len(search.groups), np.bincount(search.groups)
    starts = np.cumsum(sizes) - sizes
    queue, usable = np.empty((2, size), dtype=np.int32)
    cursors = (starts.copy() for _ in range(3))
    region = Region(is_downstream, np.full(size, OUTSIDE), queue, usable, starts, *cursors)
    _join_roots(search, region, roots)
    return region


@kernel
def _join_roots(search: SwapSearch, region: Region, roots: np.ndarray) -> None:
    for root in roots:
        join(search, region, root, signed(ROOT))


@helper
def join(search: SwapSearch, region: Region, item: int, slot: int) -> None:
    """Add an item, and all that the region gains through it."""
    graph, draft, via, queue = search.graph, search.graph.draft, region.via, region.queue
    assert via[item] == OUTSIDE, "`usable` has room for each item once"
    via[item], queue[0] = slot, item
    done, count = 0, 1
    while done < count:
        member = queue[done]
        done += 1
        if region.is_downstream:
            is_usable = draft.free[member] < draft.offsets[member + 1]
            for link in range(draft.offsets[member], draft.offsets[member + 1]):
                other = draft.targets[link]
                if other != EMPTY and via[other] == OUTSIDE:
                    via[other], queue[count] = link, other
                    count += 1
        else:
            is_usable, link = not search.closed[member], graph.first_in[member]
            while link != NO_SLOT:
                other = draft.owners[link]
                if via[other] == OUTSIDE:
                    via[other], queue[count] = link, other
                    count += 1
                link = graph.next_in[link]
        if is_usable:
            group = search.groups[member]
            region.usable[region.ends[group]] = member
            region.ends[group] += 1
