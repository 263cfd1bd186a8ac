"""Make each group of items one strongly connected component, with few and cheap swaps.

A group's root lies in its largest component. First each component with no way out gets an exit
towards the root, and then each component with no way in gets an entry from it.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from recnav.diversifiers.candidates import Candidates
from recnav.diversifiers.rewiring.draft import Rules
from recnav.diversifiers.rewiring.entries import add_entries
from recnav.diversifiers.rewiring.exits import add_exits
from recnav.diversifiers.rewiring.graph import Graph
from recnav.diversifiers.rewiring.regions import OUTSIDE, Region, region_of
from recnav.diversifiers.rewiring.swaps import HARMLESS, SWAP, Survey
from recnav.networks.network import Network
from recnav.reachability.components import components

_SMALL_LOSSES = np.geomspace(0.002, 0.5, 12).tolist()
_HARMLESS_PASSES = 16
_THOROUGH_TRIES = 2_000_000


def connect(
    graph: Graph, candidates: Candidates, rules: Rules, hashes: np.ndarray, pair_up: bool
) -> None:
    """Connect all that the rules allow. An excluded item gets a way out, but no way in."""
    survey, sinks = _survey(graph, candidates, rules, hashes)
    roots = _roots(survey)
    upstream = region_of(survey, roots, is_downstream=False)
    _cheapest_first(partial(add_exits, survey, upstream, sinks, pair_up))
    # What is left leads only to items that pins trap.
    add_exits(survey, upstream, _left_out(survey, upstream), pair_up, np.inf)

    tries = np.array([_THOROUGH_TRIES])
    while True:
        survey, _ = _survey(graph, candidates, rules, hashes)
        regions = region_of(survey, roots, False), region_of(survey, roots, True)
        sources = np.flatnonzero(survey.lacks_entry)
        swaps = _cheapest_first(partial(add_entries, survey, regions, sources, tries))
        rest = _left_out(survey, regions[1], ~rules.excluded)
        # Pins can bar a component's entry and still allow one to what lies behind it.
        if not len(rest) or not (swaps or add_entries(survey, regions, rest, tries, np.inf)):
            return


def _cheapest_first(swap: Callable[[float], int]) -> int:
    """Make cheap swaps first, since each opens the way to more, and harmful ones last."""
    total = sum(map(swap, _SMALL_LOSSES))
    for _ in range(_HARMLESS_PASSES):
        if (count := swap(HARMLESS)) == 0:
            break
        total += count
    return total + swap(np.inf)


def _survey(
    graph: Graph, candidates: Candidates, rules: Rules, hashes: np.ndarray
) -> tuple[Survey, np.ndarray]:
    """The survey of the draft as it is now, and the components that have no exit."""
    network = graph.draft.network()
    component = components(network)
    sizes, sources = np.bincount(component), network.sources
    leaves, enters = component[sources], component[network.targets]
    crossing = leaves != enters
    lacks_entry, lacks_exit = np.ones((2, len(sizes)), dtype=bool)
    lacks_exit[leaves[crossing]] = False
    lacks_entry[enters[crossing & ~rules.excluded[sources]]] = False
    lacks_entry[component[rules.excluded]] = False
    members = Network.from_lengths(sizes, np.argsort(component, kind="stable")).links
    scale = max(candidates.outward.max(initial=0), graph.draft.values.max(initial=0)) or 1.0
    survey = Survey(
        graph,
        candidates,
        rules.groups,
        rules.excluded,
        hashes,
        component,
        members,
        lacks_entry,
        float(scale),
        np.zeros(1, SWAP),
    )
    return survey, np.flatnonzero(lacks_exit)


def _roots(survey: Survey) -> np.ndarray:
    """For each group, an item of the largest component that has a slot to change."""
    draft = survey.graph.draft
    able = np.flatnonzero((draft.free < draft.offsets[1:]) & ~survey.excluded)
    able = able[np.argsort(survey.component[able], kind="stable")]
    return able[np.unique(survey.groups[able], return_index=True)[1]]


def _left_out(survey: Survey, region: Region, among: np.ndarray | bool = True) -> np.ndarray:
    return np.unique(survey.component[(region.via == OUTSIDE) & among]).astype(np.int64)
