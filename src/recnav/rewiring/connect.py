"""Make each group of items one strongly connected component, with few and cheap swaps.

A group's root lies in its largest component. First each component with no way out gets an exit
towards the root, and then each component with no way in gets an entry from it.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from recnav.network import Links
from recnav.reachability.components import components
from recnav.rewiring.clicks import ClickFloor
from recnav.rewiring.entries import add_entries
from recnav.rewiring.exits import add_exits
from recnav.rewiring.graph import Graph
from recnav.rewiring.regions import OUTSIDE, Region, region_of
from recnav.rewiring.rules import Rules
from recnav.rewiring.swaps import HARMLESS, SWAP, SwapSearch
from recnav.similarity.candidates import Candidates

_SMALL_LOSSES = np.geomspace(0.002, 0.5, 12).tolist()
# A share of the clicks costs as much as this many times that share of the relevance.
_CLICK_WEIGHT = 5.0
_HARMLESS_PASSES = 16
_THOROUGH_TRIES = 2_000_000


def connect(
    graph: Graph,
    candidates: Candidates,
    rules: Rules,
    clicks: ClickFloor,
    hashes: np.ndarray,
    pair_up: bool,
) -> None:
    """Connect all that the rules allow. A closed item gets a way out, but no way in."""
    search, sinks = start_search(graph, candidates, rules, clicks, hashes)
    roots = _roots(search)
    upstream = region_of(search, roots, is_downstream=False)
    _cheapest_first(partial(add_exits, search, upstream, sinks, pair_up))
    # What is left leads only to items that pins trap.
    add_exits(search, upstream, _left_out(search, upstream), pair_up, np.inf)

    tries = np.array([_THOROUGH_TRIES])
    while True:
        search, _ = start_search(graph, candidates, rules, clicks, hashes)
        regions = region_of(search, roots, False), region_of(search, roots, True)
        sources = np.flatnonzero(search.lacks_entry)
        swaps = _cheapest_first(partial(add_entries, search, regions, sources, tries))
        rest = _left_out(search, regions[1], ~rules.closed)
        # Pins can bar a component's entry and still allow one to what lies behind it.
        if not len(rest) or not (swaps or add_entries(search, regions, rest, tries, np.inf)):
            return


def _cheapest_first(swap: Callable[[float], int]) -> int:
    """Make cheap swaps first, since each opens the way to more, and harmful ones last."""
    total = sum(map(swap, _SMALL_LOSSES))
    for _ in range(_HARMLESS_PASSES):
        if (count := swap(HARMLESS)) == 0:
            break
        total += count
    return total + swap(np.inf)


def start_search(
    graph: Graph, candidates: Candidates, rules: Rules, clicks: ClickFloor, hashes: np.ndarray
) -> tuple[SwapSearch, np.ndarray]:
    """The search of the draft as it is now, and the components that have no exit."""
    network = graph.draft.network()
    component, closed = components(network), rules.closed
    sizes, sources = np.bincount(component), network.sources
    leaves, enters = component[sources], component[network.targets]
    crossing = leaves != enters
    lacks_entry, lacks_exit = np.ones((2, len(sizes)), dtype=bool)
    lacks_exit[leaves[crossing]] = False
    lacks_entry[enters[crossing & ~closed[sources]]] = False
    lacks_entry[component[closed]] = False
    members = Links(
        np.append(0, np.cumsum(sizes)), np.argsort(component, kind="stable").astype(np.uint32)
    )
    scale = max(candidates.outward.max(initial=0), graph.draft.values.max(initial=0)) or 1.0
    search = SwapSearch(
        graph,
        candidates,
        rules.groups,
        closed,
        rules.bans,
        hashes,
        component,
        members,
        lacks_entry,
        float(scale),
        clicks,
        float(_CLICK_WEIGHT * graph.draft.values.mean() / scale),
        np.zeros(1, SWAP),
    )
    return search, np.flatnonzero(lacks_exit)


def _roots(search: SwapSearch) -> np.ndarray:
    """For each group, an item of the largest component that has a slot to change."""
    draft = search.graph.draft
    able = np.flatnonzero((draft.free < draft.offsets[1:]) & ~search.closed)
    able = able[np.argsort(search.component[able], kind="stable")]
    return able[np.unique(search.groups[able], return_index=True)[1]]


def _left_out(search: SwapSearch, region: Region, among: np.ndarray | bool = True) -> np.ndarray:
    return np.unique(search.component[(region.via == OUTSIDE) & among]).astype(np.int64)
