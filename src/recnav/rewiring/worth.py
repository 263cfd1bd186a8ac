"""What each link is worth to simulated walkers, and what each candidate would be.

A walk is worth `_DISCOUNT` to the power of its steps, or 0 if it fails. A page's value, for one
target, is what the walks that passed it went on to get. A page that none passed takes its value
from where its best links lead, so the work for a target does not grow with the catalogue.

A candidate that a walker would have preferred gains its value, less what the walk went on to get.
The link that was clicked is credited with its lead over the second best.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recnav._kernels.compiling import helper, inlined, kernel, signed
from recnav._kernels.sparse import add_row, clear_row, dot
from recnav._kernels.threads import in_threads
from recnav._kernels.ties import MILLION, millionths
from recnav.navigation.missions import Missions
from recnav.navigation.policies import Policy
from recnav.navigation.scores import Scores
from recnav.navigation.walker import Walks, walk
from recnav.network import Links, Network
from recnav.rewiring.draft import LONGEST_LIST
from recnav.settings.measures import WalkSettings

_WALK = WalkSettings(recognize_targets=True)
_DISCOUNT = 0.98
# With fewer steps left than this, a walk is short of time, wherever it is.
_ENOUGH_STEPS = 20
_LOOK_AHEAD = 8


class Worth(NamedTuple):
    """In millionths of a walk. Whole numbers add up alike, however threads share the work."""

    gains: NDArray[np.int64]
    """By candidate."""
    credits: NDArray[np.int64]
    """By link."""


class _Pages(NamedTuple):
    """One thread's notes on each page, for the target at hand."""

    profile: NDArray[np.float64]
    notes: NDArray[np.void]
    chain: NDArray[np.int64]


# Kept side by side, since a page's notes are read together.
_NOTE = np.dtype(
    [
        ("score", np.float32),
        ("scored_for", np.int32),
        ("value", np.float32),
        ("valued_for", np.int32),
        ("passes", np.int32),
        ("arrivals", np.int32),
        ("visited_by", np.int64),
    ]
)


def simulate(
    network: Network,
    candidates: Links,
    missions: Missions,
    each: int,
    scores: Scores,
    seed: int,
    threads: int,
) -> tuple[Worth, int]:
    """The worth of links and candidates, and the number of missions that succeed.

    Goal t is item t alone, and the missions come in runs of `each` that share their goal.
    """
    walks = walk(network, missions, scores, _WALK, Policy(), seed, threads, trace=True)
    left = np.arange(_WALK.steps + 1)
    discounts, targets = _DISCOUNT**left, missions.goals[::each, 0].copy()
    paths = np.column_stack([missions.starts, walks.paths])

    def work(first: int, stride: int) -> Worth:
        worth = Worth(*(np.zeros(len(x.targets), np.int64) for x in (candidates, network.links)))
        notes = np.full(network.size, -1, _NOTE)
        pages = _Pages(np.zeros(scores.width), notes, np.empty(_LOOK_AHEAD, np.int64))
        _account(
            network.links, candidates, scores, targets, Walks(walks.finds, paths), discounts, pages,
            worth, first, stride,
        )  # fmt: skip
        return worth

    gains, credits = zip(*in_threads(work, threads), strict=True)
    return Worth(np.sum(gains, axis=0), np.sum(credits, axis=0)), int((walks.finds > 0).sum())


@kernel
def _account(
    links: Links,
    candidates: Links,
    scores: Scores,
    targets: NDArray[np.int32],
    walks: Walks,
    discounts: NDArray[np.float64],
    pages: _Pages,
    worth: Worth,
    first: int,
    stride: int,
) -> None:
    """Here a path begins with its start."""
    each, steps, notes = len(walks.paths) // len(targets), len(discounts) - 1, pages.notes
    for number in range(first, len(targets), stride):
        target, missions = signed(targets[number]), range(number * each, (number + 1) * each)
        if scores.width:
            add_row(scores.profiles, target, pages.profile)
        usual, arrivals = _note_values(walks, number * each, each, target, discounts, notes)
        for mission in missions:
            path, found = walks.paths[mission], walks.finds[mission, 0]
            for step in range(found if found else steps):
                page, chosen = signed(path[step]), signed(path[step + 1])
                if chosen < 0:
                    break
                is_new = notes[page]["visited_by"] != mission
                notes[page]["visited_by"] = mission
                if notes[chosen]["visited_by"] == mission:
                    chosen = -1
                got = discounts[found - step] if found else 0.0
                weight = MILLION * discounts[step]
                ahead = _DISCOUNT * min((steps - step) / _ENOUGH_STEPS, 1.0)
                if chosen >= 0:
                    link, second = _clicked(links, scores, pages, target, mission, page, chosen)
                    otherwise = usual
                    if second >= 0:
                        otherwise = _value(links, scores, pages, target, second, usual)
                    if chosen == target:
                        # The other ways to the target mostly end with this very link.
                        otherwise *= 1 - notes[page]["arrivals"] / arrivals
                    if link >= 0:
                        worth.credits[link] += signed(weight * (got - ahead * otherwise))
                if chosen == target or not is_new:
                    continue
                bar = _score(scores, pages, target, chosen) if chosen >= 0 else -np.inf
                for entry in range(candidates.offsets[page], candidates.offsets[page + 1]):
                    other = signed(candidates.targets[entry])
                    score = _score(scores, pages, target, other)
                    if other == target:
                        worth.gains[entry] += signed(weight * (_DISCOUNT - got))
                    elif score >= bar and notes[other]["visited_by"] != mission:
                        value = notes[other]["value"]
                        if notes[other]["valued_for"] != target:
                            value = _value(links, scores, pages, target, other, usual)
                        chance = 1.0 if score > bar else 0.5
                        worth.gains[entry] += signed(weight * chance * (ahead * value - got))
        if scores.width:
            clear_row(scores.profiles, target, pages.profile)


@helper
def _note_values(
    walks: Walks,
    first: int,
    each: int,
    target: int,
    discounts: NDArray[np.float64],
    notes: NDArray[np.void],
) -> tuple[float, int]:
    """Value the pages that walks passed. Return a walk's mean worth, and how many arrived."""
    total, arrivals = 0.0, 0
    for mission in range(first, first + each):
        path, found = walks.paths[mission], walks.finds[mission, 0]
        for step in range(found if found else len(path) - _ENOUGH_STEPS):
            if path[step] < 0:
                break
            note = notes[path[step]]
            if note["valued_for"] != target:
                note["valued_for"], note["value"], note["passes"] = target, 0, 0
                note["arrivals"] = 0
            note["passes"] += 1
            got = discounts[found - step] if found else 0.0
            note["value"] += (got - note["value"]) / note["passes"]
        if found:
            notes[path[found - 1]]["arrivals"] += 1
            total, arrivals = total + discounts[found], arrivals + 1
    return total / each, arrivals


@inlined
def _score(scores: Scores, pages: _Pages, target: int, page: int) -> float:
    note = pages.notes[np.uint64(page)]
    if note["scored_for"] != target:
        note["scored_for"] = target
        if len(scores.table):
            note["score"] = scores.table[target, page]
        else:
            note["score"] = millionths(dot(scores.features, page, pages.profile))
    return note["score"]


@inlined
def _clicked(
    links: Links, scores: Scores, pages: _Pages, target: int, mission: int, page: int, chosen: int
) -> tuple[int, int]:
    """The link to the chosen page, and the best unvisited page besides. Either may be -1."""
    clicked, second, best = -1, -1, -np.inf
    for link in _links_of(links, page):
        other = signed(links.targets[link])
        if other == chosen:
            clicked = link
        elif pages.notes[other]["visited_by"] != mission:
            score = _score(scores, pages, target, other)
            if score > best:
                second, best = other, score
    return clicked, second


@helper
def _value(
    links: Links, scores: Scores, pages: _Pages, target: int, page: int, usual: float
) -> float:
    """Follow the best links to a page that has a value, and value all pages on the way."""
    notes, length, value = pages.notes, 0, usual
    while page >= 0 and length < len(pages.chain):
        if page == target or notes[page]["valued_for"] == target:
            value = 1.0 if page == target else notes[page]["value"]
            break
        # A page on the way has no value yet, and a walker would not return to it.
        notes[page]["valued_for"], notes[page]["value"], pages.chain[length] = target, -1, page
        length += 1
        onward, best = -1, -np.inf
        for link in _links_of(links, page):
            other = signed(links.targets[link])
            if notes[other]["valued_for"] != target or notes[other]["value"] >= 0:
                score = np.inf if other == target else _score(scores, pages, target, other)
                if score > best:
                    onward, best = other, score
        page = onward
    for place in range(length - 1, -1, -1):
        value *= _DISCOUNT
        notes[pages.chain[place]]["value"] = value
    return value


@inlined
def _links_of(links: Links, page: int) -> range:
    start = links.offsets[page]
    return range(start, min(links.offsets[page + 1], start + LONGEST_LIST))
