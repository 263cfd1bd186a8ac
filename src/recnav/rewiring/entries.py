"""Give components a way in from the root, at the cost of no other item's.

An entry to x takes a spare slot of a host h, or else splices x's way to the root into a link:
h -> v becomes h -> x ... y -> v. Only pins can forbid a splice, so this always succeeds without
them, even for lists of one link.
"""

import numpy as np

from recnav._kernels.compiling import flag, helper, kernel, signed
from recnav.rewiring.draft import EMPTY, first_tried, has_link
from recnav.rewiring.graph import is_spare, relink
from recnav.rewiring.regions import OUTSIDE, Region, join
from recnav.rewiring.swaps import (
    FAR_TRIED,
    HARMLESS,
    NEAR_TRIED,
    SECOND_SWAP,
    SwapSearch,
    cost_of,
    note_swap,
    two_hops_away,
    value_of,
)

Regions = tuple[Region, Region]


@kernel
def add_entries(
    search: SwapSearch, regions: Regions, components: np.ndarray, tries: np.ndarray, limit: float
) -> int:
    """Give each component its cheapest entry, if that costs less than the limit. Count the swaps.

    `regions` are upstream and downstream. `tries[0]` bounds the hosts tried, in all, for
    components that none of the usual ones can take.
    """
    graph, candidates, members = search.graph, search.candidates, search.members
    downstream, best, swaps = regions[1], search.best[0], 0
    for component in components:
        items = members.targets[members.offsets[component] : members.offsets[component + 1]]
        if downstream.via[items[0]] != OUTSIDE:
            continue
        best["cost"] = limit
        for item in items:
            # The way to the splicer can be long, so it is followed only once a host can be had.
            splicer, is_followed = -1, False
            for entry in range(candidates.offsets[item], candidates.offsets[item + 1]):
                host, value = signed(candidates.targets[entry]), candidates.inward[entry]
                if downstream.via[host] != OUTSIDE and not is_followed:
                    splicer, is_followed = _splicer(search, regions, signed(item)), True
                _consider(search, regions, host, signed(item), splicer, value, flag(True))
        if best["cost"] > HARMLESS:
            for item in items:
                if not search.closed[item]:
                    _consider_bridges(search, regions, signed(item), tries)
                    break
        if best["cost"] < limit:
            if best["splice_slot"] >= 0:
                displaced = signed(graph.draft.targets[best["slot"]])
                relink(graph, best["splice_slot"], displaced, best["splice_value"])
            relink(graph, best["slot"], best["target"], best["value"])
            join(search, downstream, best["target"], best["slot"])
            swaps += 1
    return swaps


@helper
def _splicer(search: SwapSearch, regions: Regions, item: int) -> int:
    """The last item with a free slot on the item's way into the downstream region, or -1."""
    draft, (upstream, downstream) = search.graph.draft, regions
    last = -1
    while downstream.via[item] == OUTSIDE and upstream.via[item] != OUTSIDE:
        if draft.free[item] < draft.offsets[item + 1]:
            last = item
        item = signed(draft.targets[upstream.via[item]])
    return last


@helper
def _consider_bridges(search: SwapSearch, regions: Regions, item: int, tries: np.ndarray) -> None:
    downstream, group = regions[1], search.groups[item]
    start, end = downstream.starts[group], downstream.ends[group]
    splicer = _splicer(search, regions, item)
    while downstream.oldest[group] < end:
        if _has_empty_slot(search, downstream.usable[downstream.oldest[group]]):
            break
        downstream.oldest[group] += 1

    for number in range(-(NEAR_TRIED**2), end - start + (start < end)):
        if number > FAR_TRIED:
            if search.best[0]["cost"] < np.inf or tries[0] <= 0:
                break
            tries[0] -= 1
        if number < 0:
            host = two_hops_away(search.candidates, item, number + NEAR_TRIED**2)
        elif number == 0:
            host = downstream.usable[min(downstream.oldest[group], end - 1)]
        else:
            downstream.turn[group] += 1
            host = downstream.usable[start + downstream.turn[group] % (end - start)]
        value = value_of(search.candidates, host, item)
        _consider(search, regions, host, item, splicer, value, number < 0)


@helper
def _has_empty_slot(search: SwapSearch, item: int) -> bool:
    draft, found = search.graph.draft, False
    for target in draft.targets[first_tried(draft, item) : draft.offsets[item + 1]]:
        found |= target == EMPTY
    return found


@helper
def _consider(
    search: SwapSearch,
    regions: Regions,
    host: int,
    item: int,
    splicer: int,
    value: float,
    near: bool,
) -> None:
    draft, best = search.graph.draft, search.best[0]
    # A splice can split a component, and leave part of it reached already.
    if regions[1].via[host] == OUTSIDE or regions[1].via[item] != OUTSIDE:
        return
    for slot in range(draft.offsets[host + 1] - 1, first_tried(draft, host) - 1, -1):
        cost = cost_of(search, slot, item, value, near)
        if cost >= best["cost"]:
            continue
        if is_spare(search.graph, slot, item):
            note_swap(search, cost, slot, item, value)
        elif splicer >= 0 and cost + SECOND_SWAP - 1 < best["cost"]:
            _consider_splice(search, regions, slot, item, splicer, value, cost + SECOND_SWAP)


@helper
def _consider_splice(
    search: SwapSearch,
    regions: Regions,
    slot: int,
    item: int,
    splicer: int,
    value: float,
    cost: float,
) -> None:
    draft, best, (upstream, downstream) = search.graph.draft, search.best[0], regions
    displaced = signed(draft.targets[slot])
    if upstream.via[displaced] == OUTSIDE:
        return
    if has_link(draft, splicer, displaced):
        note_swap(search, cost - SECOND_SWAP, slot, item, value)
        return
    onward = value_of(search.candidates, splicer, displaced)
    for other in range(first_tried(draft, splicer), draft.offsets[splicer + 1]):
        target = draft.targets[other]
        is_needed = target != EMPTY and downstream.via[target] == OUTSIDE
        total = (
            cost + cost_of(search, other, displaced, onward, flag(False)) + SECOND_SWAP * is_needed
        )
        if note_swap(search, total, slot, item, value):
            best["splice_slot"], best["splice_value"] = other, onward
