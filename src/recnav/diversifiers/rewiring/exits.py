"""Give components a way to the root. Any slot will do: no path to an item uses its own links."""

import numpy as np

from recnav.compute.kernels import helper, kernel, signed
from recnav.compute.ties import draw_below
from recnav.diversifiers.rewiring.draft import first_tried
from recnav.diversifiers.rewiring.graph import is_spare, relink
from recnav.diversifiers.rewiring.regions import OUTSIDE, Region, join
from recnav.diversifiers.rewiring.swaps import (
    FAR_TRIED,
    HARMLESS,
    NEAR_TRIED,
    SECOND_SWAP,
    Survey,
    cost_of,
    note_swap,
    two_hops_away,
    value_of,
)


@kernel
def add_exits(
    survey: Survey, upstream: Region, components: np.ndarray, pair_up: bool, limit: float
) -> int:
    """Give each component its cheapest exit, if that costs less than the limit. Count the swaps.

    With `pair_up`, an exit should be another component's entry too, which saves a swap.
    """
    candidates, members, best, swaps = survey.candidates, survey.members, survey.best[0], 0
    for component in components:
        items = members.targets[members.offsets[component] : members.offsets[component + 1]]
        if upstream.via[items[0]] != OUTSIDE:
            continue
        best["cost"] = limit
        for item in items:
            for entry in range(candidates.offsets[item], candidates.offsets[item + 1]):
                target, value = candidates.targets[entry], candidates.outward[entry]
                _consider(survey, upstream, signed(item), signed(target), value, True, pair_up)
        if best["cost"] > HARMLESS:
            _consider_bridges(survey, upstream, items, pair_up)
        if best["cost"] < limit:
            relink(survey.graph, best["slot"], best["target"], best["value"])
            survey.lacks_entry[survey.component[best["target"]]] = False
            join(survey, upstream, signed(survey.graph.draft.owners[best["slot"]]), best["slot"])
            swaps += 1
    return swaps


@helper
def _consider_bridges(survey: Survey, upstream: Region, items: np.ndarray, pair_up: bool) -> None:
    group = survey.groups[items[0]]
    start, end = upstream.starts[group], upstream.ends[group]
    if start == end:
        return
    while upstream.oldest[group] < end:
        if survey.lacks_entry[survey.component[upstream.usable[upstream.oldest[group]]]]:
            break
        upstream.oldest[group] += 1
    for place, item in enumerate(items):
        far = start + draw_below(survey.hashes[item], 0, end - start)
        if pair_up and upstream.oldest[group] < end:
            far = upstream.oldest[group]
        for number in range(-1, NEAR_TRIED**2 if place < FAR_TRIED else 0):
            is_near = number >= 0
            target = signed(upstream.usable[far])
            if is_near:
                target = two_hops_away(survey.candidates, signed(item), number)
            value = value_of(survey.candidates, signed(item), target)
            _consider(survey, upstream, signed(item), target, value, is_near, pair_up)


@helper
def _consider(
    survey: Survey,
    upstream: Region,
    item: int,
    target: int,
    value: float,
    is_near: bool,
    pair_up: bool,
) -> None:
    if upstream.via[target] == OUTSIDE:
        return
    draft = survey.graph.draft
    unpaired = pair_up and not survey.lacks_entry[survey.component[target]]
    for slot in range(draft.offsets[item + 1] - 1, first_tried(draft, item) - 1, -1):
        cost = cost_of(survey, slot, value, is_near) + SECOND_SWAP * unpaired
        if cost < survey.best[0]["cost"]:
            cost += SECOND_SWAP * (not is_spare(survey.graph, slot, target))
            note_swap(survey, cost, slot, target, value)
