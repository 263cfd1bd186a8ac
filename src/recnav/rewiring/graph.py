"""A draft that knows its in-links, and so can tell which links others depend on."""

from typing import NamedTuple

import numpy as np

from recnav._kernels.compiling import helper, kernel
from recnav.rewiring.draft import EMPTY, LONGEST_LIST, Draft, assign

NO_SLOT = -1
# A detour that takes more items than this to find counts as none. That is always safe.
_SEARCH_LIMIT = 4096
# On long chains most searches fail. Once they have passed so many items in all, each is cut short.
_EFFORT, _EFFORT_PER_ITEM, _SHORT_LIMIT = 10**8, 200, 32
_FIRST_LINKS = 20
_AHEAD, _BEHIND = 1, 2


class Graph(NamedTuple):
    """The slots that point at an item form a doubly linked list."""

    draft: Draft
    first_in: np.ndarray
    next_in: np.ndarray
    previous_in: np.ndarray
    sides: np.ndarray
    ahead: np.ndarray
    behind: np.ndarray
    locked: np.ndarray
    """By slot, whether its link is needed for more than the connection."""
    effort_left: np.ndarray


def graph_of(draft: Draft) -> Graph:
    """Index a draft. From then on it must change only through `relink`."""
    size = len(draft.free)
    graph = Graph(
        draft,
        np.full(size, NO_SLOT),
        np.full(len(draft.targets), NO_SLOT),
        np.full(len(draft.targets), NO_SLOT),
        np.zeros(size, np.uint8),
        np.empty(size, np.int32),
        np.empty(size, np.int32),
        np.zeros(len(draft.targets), bool),
        np.array([_EFFORT + _EFFORT_PER_ITEM * size]),
    )
    _index(graph)
    return graph


@helper
def relink(graph: Graph, slot: int, target: int, value: float) -> None:
    """Point a slot at a target whose similarity is `value`."""
    old = graph.draft.targets[slot]
    if old != EMPTY:
        before, after = graph.previous_in[slot], graph.next_in[slot]
        if before == NO_SLOT:
            graph.first_in[old] = after
        else:
            graph.next_in[before] = after
        if after != NO_SLOT:
            graph.previous_in[after] = before
    assign(graph.draft, slot, target, value)
    _attach(graph, slot)


@helper
def is_spare(graph: Graph, slot: int, target: int) -> bool:
    """Whether the slot's item would still lead to its old target if the slot led to this one.

    If so, the change makes nothing unreachable from anywhere.
    """
    old, value = graph.draft.targets[slot], graph.draft.values[slot]
    if old == EMPTY or graph.locked[slot]:
        return old == EMPTY
    relink(graph, slot, target, value)
    owner = graph.draft.owners[slot]
    spare = _is_two_clicks_away(graph.draft, owner, old) or _leads_to(graph, owner, old)
    relink(graph, slot, old, value)
    return spare


@kernel
def _index(graph: Graph) -> None:
    for slot in range(len(graph.next_in)):
        _attach(graph, slot)


@helper
def _attach(graph: Graph, slot: int) -> None:
    target = graph.draft.targets[slot]
    if target != EMPTY:
        after = graph.first_in[target]
        graph.previous_in[slot], graph.next_in[slot], graph.first_in[target] = NO_SLOT, after, slot
        if after != NO_SLOT:
            graph.previous_in[after] = slot


@helper
def _is_two_clicks_away(draft: Draft, source: int, target: int) -> bool:
    """The usual detour. A search from a best-seller would go through all its links in first."""
    for other in draft.targets[draft.offsets[source] : draft.offsets[source + 1]][:_FIRST_LINKS]:
        if other != EMPTY:
            for onward in draft.targets[draft.offsets[other] : draft.offsets[other + 1]][
                :_FIRST_LINKS
            ]:
                if onward == target:
                    return True
    return False


@helper
def _leads_to(graph: Graph, source: int, target: int) -> bool:
    """Search from both ends, always extending the one with less to do."""
    draft, sides, ahead, behind = graph.draft, graph.sides, graph.ahead, graph.behind
    ahead[0], behind[0], sides[source], sides[target] = source, target, _AHEAD, _BEHIND
    next_ahead, next_behind, aheads, behinds, met = 0, 0, 1, 1, False
    limit = _SEARCH_LIMIT if graph.effort_left[0] > 0 else _SHORT_LIMIT
    while not met and next_ahead < aheads and next_behind < behinds:
        if aheads + behinds > limit:
            break
        if aheads < behinds:
            item = ahead[next_ahead]
            next_ahead += 1
            for other in draft.targets[draft.offsets[item] : draft.offsets[item + 1]][
                :LONGEST_LIST
            ]:
                if other != EMPTY:
                    met |= sides[other] == _BEHIND
                    if sides[other] == 0:
                        ahead[aheads], sides[other] = other, _AHEAD
                        aheads += 1
        else:
            slot = graph.first_in[behind[next_behind]]
            next_behind += 1
            while slot != NO_SLOT and not met and behinds <= limit:
                other = draft.owners[slot]
                met = sides[other] == _AHEAD
                if sides[other] == 0:
                    behind[behinds], sides[other] = other, _BEHIND
                    behinds += 1
                slot = graph.next_in[slot]
    for item in ahead[:aheads]:
        sides[item] = 0
    for item in behind[:behinds]:
        sides[item] = 0
    graph.effort_left[0] -= aheads + behinds
    return met
