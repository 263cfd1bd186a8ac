"""The whole procedure, for a study's networks and for a user's own lists."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from recnav.accuracy.clicks import ClickEstimate
from recnav.navigation.knowledge import Knowledge
from recnav.network import Network
from recnav.rewiring.clicks import ClickFloor, floor_on_clicks
from recnav.rewiring.connect import connect
from recnav.rewiring.draft import (
    TOLERANCE,
    Draft,
    Rules,
    close_draft,
    fill_with_bridges,
    fill_with_candidates,
    open_draft,
)
from recnav.rewiring.graph import graph_of
from recnav.rewiring.refine import refine
from recnav.rewiring.relieve import relieve
from recnav.rewiring.restore import raise_lists, restore_clicks, restore_lists
from recnav.rewiring.spread import spread
from recnav.settings.methods import RewiringOptions
from recnav.similarity.candidates import Candidates, find_candidates
from recnav.similarity.similarities import Similarities

log = logging.getLogger(__name__)

# Where merely connecting leaves less relevance than this, so many of its costliest links may move.
_PLAIN_AIM, _COSTLIEST = 0.995, 256


@dataclass(frozen=True, eq=False)
class RewiringProblem:
    """What is to be rewired, and what is asked of the result."""

    lists: Network
    room: np.ndarray
    """How long each list may become."""
    baseline: np.ndarray
    """The summed similarity that each list's relevance is measured against."""
    rules: Rules
    clicks: ClickEstimate
    fill: bool = False
    """Whether lists must use all their room, if need be for bridges."""
    fewest_swaps: bool = False
    """Whether only to connect the lists."""
    knowledge: Sequence[Knowledge] = ()
    """What the walkers know for whom the lists are refined. With none, they are not."""


def rewire(
    problem: RewiringProblem, similarities: Similarities, options: RewiringOptions, threads: int
) -> Network:
    """Rules come first, then one component a group, then the floors, then navigability.

    A link to an item that is no candidate may count as 0 in the result, whatever it truly is.
    """
    rules = problem.rules
    candidates = find_candidates(similarities)
    if rules.excluded.any() or rules.groups.any():
        candidates = candidates.select(rules.allow(candidates.sources, candidates.targets))
    # The floor on clicks starts from what the rules leave, or one exclusion could use it up.
    start = open_draft(problem.lists, problem.room, problem.baseline, rules)
    fill_with_candidates(start, candidates)
    clicks = floor_on_clicks(problem.clicks, start, options.click_floor)
    clicks_before = np.bincount(start.owners, clicks.by_slot(start))
    del start

    def shortfalls(draft: Draft) -> tuple[float, float]:
        return max(-_surplus(draft, problem, options.floor), 0), max(-clicks.surplus(draft), 0)

    attempt = partial(
        _attempt, problem, similarities, candidates, clicks, clicks_before, options, threads
    )
    draft = attempt(should_spread=not problem.fewest_swaps)
    if not problem.fewest_swaps and any(shortfalls(draft)):
        # Links that were chosen for navigability can become ones that connectivity depends on.
        plain = attempt(should_spread=False)
        draft = min(draft, plain, key=shortfalls)
    if problem.knowledge:
        surplus = _surplus(draft, problem, options.floor) - TOLERANCE
        refine(
            draft, candidates, rules, clicks, problem.baseline > 0, surplus, problem.knowledge,
            options.refinement, similarities.seed, threads,
        )  # fmt: skip
    if problem.fill:
        fill_with_bridges(draft, rules, similarities.hashes)
    return close_draft(draft, problem.lists, rules)


def _attempt(
    problem: RewiringProblem,
    similarities: Similarities,
    candidates: Candidates,
    clicks: ClickFloor,
    clicks_before: NDArray[np.float64],
    options: RewiringOptions,
    threads: int,
    should_spread: bool,
) -> Draft:
    rules, baseline, hashes = problem.rules, problem.baseline, similarities.hashes
    draft = open_draft(problem.lists, problem.room, options.list_floor * baseline, rules)
    order = np.argsort(hashes, kind="stable")
    order = order[baseline[order] > 0]
    if should_spread:
        log.info("Choosing navigable links")
        fill_with_candidates(draft, candidates)
        pool = similarities.nearest
        spread(draft, candidates, pool, baseline, clicks, options, order, threads)
    log.info("Connecting the lists")
    connect(graph_of(draft), candidates, rules, clicks, hashes, pair_up=not should_spread)
    fill_with_candidates(draft, candidates)
    graph = graph_of(draft)
    restore_lists(graph, candidates)
    relieve(graph, candidates, similarities, rules, clicks, _largest(-draft.slack), np.inf)
    restore_clicks(graph, candidates, clicks, clicks_before)
    while (deficit := -_surplus(draft, problem, options.floor)) > 0:
        if not raise_lists(graph, candidates, order, deficit):
            break
    if deficit > 0:
        relieve(graph, candidates, similarities, rules, clicks, _by_loss(draft, baseline), deficit)
    elif not should_spread and (deficit := -_surplus(draft, problem, _PLAIN_AIM)) > 0:
        costliest = _by_loss(draft, baseline)[:_COSTLIEST]
        relieve(graph, candidates, similarities, rules, clicks, costliest, deficit)
    # Links that moved can have cost clicks again.
    restore_clicks(graph, candidates, clicks, clicks_before)
    return draft


def _by_loss(draft: Draft, baseline: np.ndarray) -> np.ndarray:
    """The lists that have lost similarity, those that lost most first."""
    return _largest(baseline - draft.network().list_similarity() - TOLERANCE)


def _largest(amounts: np.ndarray) -> np.ndarray:
    """The items whose amount is positive, largest first."""
    items = np.flatnonzero(amounts > 0)
    return items[np.argsort(-amounts[items], kind="stable")]


def _surplus(draft: Draft, problem: RewiringProblem, floor: float) -> float:
    """How far the lists that have a baseline are above a floor, in similarity."""
    return draft.judged_total(problem.baseline) - floor * problem.baseline.sum() + TOLERANCE
