"""Give components a way to the root. Any slot will do: no path to an item uses its own links."""

import numpy as np

from recnav._kernels.compiling import flag, helper, kernel, signed
from recnav._kernels.ties import draw_below
from recnav.rewiring.draft import first_tried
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

_MOST_DRAWS = 1000


@kernel
def add_exits(
    search: SwapSearch, upstream: Region, components: np.ndarray, pair_up: bool, limit: float
) -> int:
    """Give each component its cheapest exit, if that costs less than the limit. Count the swaps.

    With `pair_up`, an exit should be another component's entry too, which saves a swap.
    """
    candidates, members, best, swaps = search.candidates, search.members, search.best[0], 0
    for component in components:
        items = members.targets[members.offsets[component] : members.offsets[component + 1]]
        if upstream.via[items[0]] != OUTSIDE:
            continue
        best["cost"] = limit
        for item in items:
            for entry in range(candidates.offsets[item], candidates.offsets[item + 1]):
                target, value = candidates.targets[entry], candidates.outward[entry]
                _consider(
                    search, upstream, signed(item), signed(target), value, flag(True), pair_up
                )
        if best["cost"] > HARMLESS:
            _consider_bridges(search, upstream, items, pair_up)
        if best["cost"] < limit:
            relink(search.graph, best["slot"], best["target"], best["value"])
            search.lacks_entry[search.component[best["target"]]] = False
            join(search, upstream, signed(search.graph.draft.owners[best["slot"]]), best["slot"])
            swaps += 1
    return swaps


@helper
def _consider_bridges(
    search: SwapSearch, upstream: Region, items: np.ndarray, pair_up: bool
) -> None:
    group = search.groups[items[0]]
    start, end = upstream.starts[group], upstream.ends[group]
    if start == end:
        return
    while upstream.oldest[group] < end:
        if search.lacks_entry[search.component[upstream.usable[upstream.oldest[group]]]]:
            break
        upstream.oldest[group] += 1
    for place, item in enumerate(items):
        far = start + draw_below(search.hashes[item], 0, end - start)
        if pair_up and upstream.oldest[group] < end:
            far = upstream.oldest[group]
        for number in range(-1, NEAR_TRIED**2 if place < FAR_TRIED else 0):
            is_near = number >= 0
            target = signed(upstream.usable[far])
            if is_near:
                target = two_hops_away(search.candidates, signed(item), number)
            value = value_of(search.candidates, signed(item), target)
            _consider(search, upstream, signed(item), target, value, is_near, pair_up)
    # Rules may have banned every one of these.
    for number in range(min(end - start, _MOST_DRAWS)):
        item = signed(items[number % len(items)])
        if search.best[0]["cost"] < np.inf:
            break
        far = (draw_below(search.hashes[items[0]], 0, end - start) + number) % (end - start)
        target = signed(upstream.usable[start + far])
        value = value_of(search.candidates, item, target)
        _consider(search, upstream, item, target, value, flag(False), pair_up)


@helper
def _consider(
    search: SwapSearch,
    upstream: Region,
    item: int,
    target: int,
    value: float,
    is_near: bool,
    pair_up: bool,
) -> None:
    if upstream.via[target] == OUTSIDE:
        return
    draft = search.graph.draft
    unpaired = pair_up and not search.lacks_entry[search.component[target]]
    for slot in range(draft.offsets[item + 1] - 1, first_tried(draft, item) - 1, -1):
        cost = cost_of(search, slot, target, value, is_near) + SECOND_SWAP * unpaired
        if cost < search.best[0]["cost"]:
            cost += SECOND_SWAP * (not is_spare(search.graph, slot, target))
            note_swap(search, cost, slot, target, value)
