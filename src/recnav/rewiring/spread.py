"""Choose links so that a visitor who heads for any item is likely to arrive.

A walker ends up among the items most like its target, so what matters is that one of those links
to it, and that each list offers several directions on the way. A link from i to j is worth

    chance that a walker bound for j passes i, and none of j's other in-links
    - REDUNDANCY x mean similarity of j to i's other links
    + price x similarity of i and j
    + another price x the clicks that the link expects

Each list in turn swaps each of its links for the candidate worth most, while the prices rise or
fall until the network sits at its floors. Lists change in batches that see only earlier batches,
so the thread count has no effect.
"""

from typing import NamedTuple

import numpy as np

from recnav._kernels.compiling import helper, kernel, signed
from recnav._kernels.threads import in_threads
from recnav.accuracy.clicks import expected_clicks
from recnav.network import Network
from recnav.rewiring.clicks import ClickFloor, clicks_lost, least_similarity
from recnav.rewiring.draft import EMPTY, LONGEST_LIST, Draft, assign
from recnav.settings.methods import RewiringOptions, SpreadOptions
from recnav.similarity.candidates import UNPLACED, Candidates
from recnav.similarity.shortlists import LEAST

_BATCHES = 32
_PRICE_STEP = 1.2 / _BATCHES
_LEAST_PRICE = 0.05
_FIRST_CLICK_PRICE, _MOST_CLICK_PRICE = 0.3, 1e9


class _Prices(NamedTuple):
    similarity: float
    clicks: float


class _Terms(NamedTuple):
    passing: np.ndarray
    """By place in the target's pool, the chance that a walker passes. The last is `UNPLACED`."""
    missed: np.ndarray
    """By item, the log of the chance that a walker passes none of its in-links."""
    weights: np.ndarray
    """By item, what the price is multiplied by."""
    beyond: np.ndarray
    """By item, the similarity assumed for a pair that is in no pool."""
    redundancy: float
    clicks: ClickFloor
    entries: np.ndarray
    """By slot, which of the candidates it holds, or -1."""


class _Workspace(NamedTuple):
    """One thread's room for one list."""

    columns: np.ndarray
    worth: np.ndarray
    overlaps: np.ndarray
    taken: np.ndarray
    beyond: np.ndarray


def spread(
    draft: Draft,
    candidates: Candidates,
    pool: Network,
    baseline: np.ndarray,
    clicks: ClickFloor,
    options: RewiringOptions,
    order: np.ndarray,
    threads: int,
) -> None:
    """Rewrite the free slots, ending close to the floors. Relevance is over the `baseline`."""
    room, total = np.diff(draft.offsets), baseline.sum()
    order = order[room[order] <= LONGEST_LIST]
    if total == 0 or len(order) == 0:
        return
    terms = _terms(draft, candidates, pool, baseline, clicks, options.objective)
    widest, longest = np.diff(candidates.offsets)[order].max(), room[order].max()
    workspaces = [
        _Workspace(
            np.full(pool.size, -1, np.int32),
            np.empty(widest),
            np.empty((longest, widest)),
            np.empty(widest, bool),
            np.empty(widest),
        )
        for _ in range(threads)
    ]
    proposed, prices = terms.entries.copy(), _Prices(1.0, _FIRST_CLICK_PRICE)
    kept, clicked = draft.judged_total(baseline), float(clicks.by_slot(draft).sum())
    for sweep in range(options.objective.sweeps):
        for batch in np.array_split(order, _BATCHES):

            def work(
                first: int, stride: int, batch: np.ndarray = batch, prices: _Prices = prices
            ) -> None:
                items = batch[first::stride].copy()
                _propose(draft, candidates, terms, workspaces[first], items, prices, proposed)

            in_threads(work, min(threads, len(batch) // 500))
            gained, lost = _adopt(draft, candidates, terms, batch, proposed)
            kept, clicked = kept + gained, clicked - lost
            if sweep:
                price = prices.similarity * _price_change(options.floor, kept / total)
                clicks_kept = clicked / max(clicks.total, 1)
                click_price = prices.clicks * _price_change(clicks.share, clicks_kept)
                prices = _Prices(
                    max(price, _LEAST_PRICE),
                    min(click_price, _MOST_CLICK_PRICE),
                )


def _price_change(floor: float, kept: float) -> float:
    """The factor by which a price rises below its floor, or falls above it."""
    shortfall = np.clip((floor - kept) / max(1 - floor, 1e-3), -1, 1)
    return float(np.exp(shortfall * _PRICE_STEP))


def _terms(
    draft: Draft,
    candidates: Candidates,
    pool: Network,
    baseline: np.ndarray,
    clicks: ClickFloor,
    options: SpreadOptions,
) -> _Terms:
    filled = np.bincount(draft.owners[draft.targets != EMPTY], minlength=pool.size)
    typical = baseline.sum() / max(filled.sum(), 1)
    own = np.where(baseline > 0, baseline / np.maximum(filled, 1), typical)
    places = np.arange(pool.lengths.max())
    terms = _Terms(
        np.append(options.passing / (1 + places / options.passing_halved_at), 0),
        np.zeros(pool.size),
        options.own_scale / own + (1 - options.own_scale) / typical,
        options.beyond_pool * pool.last_similarity(),
        options.redundancy / typical,
        clicks,
        np.full(len(draft.targets), -1, dtype=np.int64),
    )
    _locate(draft, candidates, terms)
    return terms


@kernel
def _locate(draft: Draft, candidates: Candidates, terms: _Terms) -> None:
    for slot, item in enumerate(draft.owners):
        for entry in range(candidates.offsets[item], candidates.offsets[item + 1]):
            if candidates.targets[entry] == draft.targets[slot]:
                terms.entries[slot] = entry
                _count_in_link(candidates, terms, entry, 1)
                break


@helper
def _count_in_link(candidates: Candidates, terms: _Terms, entry: int, sign: int) -> None:
    passing = terms.passing[candidates.places[entry]]
    terms.missed[candidates.targets[entry]] += sign * np.log1p(-passing)


@kernel
def _adopt(
    draft: Draft, candidates: Candidates, terms: _Terms, items: np.ndarray, proposed: np.ndarray
) -> tuple[float, float]:
    """Make the proposed changes, and return the similarity gained and the clicks lost."""
    gained = lost = 0.0
    for item in items:
        for slot in range(draft.free[item], draft.offsets[item + 1]):
            old, new = terms.entries[slot], proposed[slot]
            if new != old:
                _count_in_link(candidates, terms, old, -1)
                _count_in_link(candidates, terms, new, 1)
                target, value = candidates.targets[new], candidates.outward[new]
                gained += value - draft.values[slot]
                lost += clicks_lost(terms.clicks, draft, slot, signed(target), value)
                assign(draft, slot, target, value)
                terms.entries[slot] = new
    return gained, lost


@kernel
def _propose(
    draft: Draft,
    candidates: Candidates,
    terms: _Terms,
    workspace: _Workspace,
    items: np.ndarray,
    prices: _Prices,
    proposed: np.ndarray,
) -> None:
    worth, overlaps, taken = workspace.worth, workspace.overlaps, workspace.taken
    for item in items:
        first, start = draft.offsets[item], candidates.offsets[item]
        count = candidates.offsets[item + 1] - start
        values = candidates.outward[start : start + count]
        held = proposed[first : draft.offsets[item + 1]]
        _lay_out(candidates, terms, workspace, item, held, prices)
        weight = terms.redundancy / max(len(held) - 1, 1)
        for row, entry in enumerate(held):
            _enter(
                candidates,
                workspace,
                row,
                entry - start if entry >= 0 else -1,
                start,
                count,
                weight,
            )

        slack = draft.slack[item]
        for row in range(len(held) - 1, draft.free[item] - first - 1, -1):
            if held[row] < 0:
                continue
            old = best = held[row] - start
            guarded = least_similarity(terms.clicks, item, values[old])
            least = max(values[old] - max(slack, 0.0), guarded, LEAST)
            most = worth[old] + overlaps[row, old]
            for column in range(count):
                gain = worth[column] + overlaps[row, column]
                if gain > most and values[column] >= least and not taken[column]:
                    best, most = column, gain
            if best != old:
                slack += values[best] - values[old]
                held[row], taken[old] = start + best, False
                for column in range(count):
                    worth[column] += overlaps[row, column]
                _enter(candidates, workspace, row, best, start, count, weight)
        for target in candidates.targets[start : start + count]:
            workspace.columns[target] = -1


@helper
def _lay_out(
    candidates: Candidates,
    terms: _Terms,
    workspace: _Workspace,
    item: int,
    held: np.ndarray,
    prices: _Prices,
) -> None:
    """Give each candidate a column, with its worth in an otherwise empty list."""
    start = candidates.offsets[item]
    for column in range(candidates.offsets[item + 1] - start):
        workspace.taken[column] = False
    for entry in held:
        if entry >= 0:
            workspace.taken[entry - start] = True
    for column, target in enumerate(candidates.targets[start : candidates.offsets[item + 1]]):
        workspace.columns[target], workspace.beyond[column] = column, terms.beyond[target]
        value = candidates.outward[start + column]
        clicks = expected_clicks(terms.clicks.model, item, signed(target), value)
        workspace.worth[column] = prices.similarity * terms.weights[item] * value
        workspace.worth[column] += prices.clicks * clicks
        place = candidates.places[start + column]
        if place != UNPLACED:
            passing = terms.passing[place]
            others_missed = np.exp(terms.missed[target]) / (1 - passing * workspace.taken[column])
            workspace.worth[column] += passing * others_missed


@helper
def _enter(
    candidates: Candidates,
    workspace: _Workspace,
    row: int,
    chosen: int,
    start: int,
    count: int,
    weight: float,
) -> None:
    """Put the candidate of a column in a row of the list, and charge the others for overlap."""
    overlaps = workspace.overlaps[row]
    own = workspace.beyond[chosen] if chosen >= 0 else 0.0
    for column in range(count):
        overlaps[column] = weight * min(own, workspace.beyond[column])
    if chosen >= 0:
        workspace.taken[chosen] = True
        target = candidates.targets[start + chosen]
        for entry in range(candidates.offsets[target], candidates.offsets[target + 1]):
            column = workspace.columns[candidates.targets[entry]]
            if column >= 0:
                overlaps[column] = weight * candidates.outward[entry]
    for column in range(count):
        workspace.worth[column] -= overlaps[column]
