"""The whole procedure, for a study's networks and for a user's own lists."""

import logging
from dataclasses import dataclass

import numpy as np

from recnav.diversifiers.candidates import find_candidates
from recnav.diversifiers.rewiring.connect import connect
from recnav.diversifiers.rewiring.draft import (
    Rules,
    close_draft,
    fill_with_bridges,
    fill_with_candidates,
    open_draft,
)
from recnav.diversifiers.rewiring.graph import graph_of
from recnav.diversifiers.rewiring.relieve import relieve
from recnav.diversifiers.rewiring.restore import restore_lists, restore_network
from recnav.diversifiers.rewiring.spread import spread
from recnav.networks.network import Network
from recnav.settings.methods import NavigableOptions
from recnav.similarity.similarities import Similarities

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Brief:
    """What is to be rewired, and what is asked of the result."""

    lists: Network
    room: np.ndarray
    """How long each list may become."""
    baseline: np.ndarray
    """The summed similarity that each list's relevance is measured against."""
    rules: Rules
    fill: bool = False
    """Whether lists must use all their room, if need be for bridges."""
    fewest_swaps: bool = False
    """Whether only to connect the lists."""


def rewire(
    brief: Brief, similarities: Similarities, options: NavigableOptions, threads: int
) -> Network:
    """Rules come first, then one component a group, then the floors, then navigability.

    A link to an item that is no candidate has similarity 0 in the result, whatever it truly is.
    """
    rules, hashes = brief.rules, similarities.hashes
    candidates = find_candidates(similarities)
    if rules.excluded.any() or rules.groups.any():
        candidates = candidates.select(rules.allow(candidates.sources, candidates.targets))
    draft = open_draft(brief.lists, brief.room, options.list_floor * brief.baseline, rules)
    order = np.argsort(hashes, kind="stable")
    if not brief.fewest_swaps:
        log.info("Choosing navigable links")
        fill_with_candidates(draft, candidates)
        pool, objective = similarities.nearest, options.objective
        spread(draft, candidates, pool, brief.baseline, options.floor, objective, order, threads)
    log.info("Connecting the lists")
    connect(graph_of(draft), candidates, rules, hashes, pair_up=brief.fewest_swaps)
    fill_with_candidates(draft, candidates)
    graph = graph_of(draft)
    restore_lists(graph, candidates)
    relieve(graph, candidates, similarities, rules)
    restore_network(graph, candidates, options.floor * brief.baseline.sum(), order)
    if brief.fill:
        fill_with_bridges(draft, rules, hashes)
    return close_draft(draft, brief.lists, rules)
