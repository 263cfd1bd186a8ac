"""How many clicks a link can expect, from the best evidence at hand.

    clicks of i -> j = traffic of i x sqrt(traffic of j) x similarity / mean similarity of i's list

For cosines of ratings, this follows the number of users that two items share. A link that the
recommender did not list counts less, since an optimiser seeks out whatever is overrated. Events
correct each link, as far as they have something to say about it. Only they can show that a new link
beats a listed one: otherwise supposed gains would pay for real losses.
"""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from recnav._kernels.compiling import helper, kernel, signed
from recnav._kernels.hashing import hash_ids
from recnav._kernels.sparse import Rows, rows_of
from recnav.accuracy.histories import count_nearby, count_together, has_order, histories_of
from recnav.accuracy.traffic import guess_traffic
from recnav.events import Events
from recnav.network import Network
from recnav.similarity.candidates import find_candidates
from recnav.similarity.similarities import Similarities

Basis = Literal["events", "weights", "lists"]

# A listed link expects this many times the clicks of an equally similar one that is not.
_LISTED = 1.75
# Every page has this share of the mean traffic on top of its own, so that none is free to spoil.
_UNSEEN = 0.01
# Finite, so that it can be scaled by 0.
_NO_CEILING = 1e100
# How many events the model may be worth, from next to none to more than any link has.
_STRENGTHS = 4.0 ** np.arange(-2, 11)
# How many events the model is worth for a band of ranks.
_BAND_STRENGTH = 20.0


class ClickModel(NamedTuple):
    """A link expects `pages[source] * appeal[target] * similarity`, times its factor if any."""

    pages: NDArray[np.float64]
    appeal: NDArray[np.float64]
    factors: Rows
    """Each row is sorted by its columns."""
    ceilings: NDArray[np.float64]
    """By source, the most that a link without a factor expects."""

    def of_links(
        self, sources: NDArray[np.int32], targets: NDArray[np.int32], values: NDArray[np.float64]
    ) -> NDArray[np.float64]:
        """The clicks of links with these similarities. A negative target is no link."""
        clicks = np.empty(len(sources))
        _expect_all(self, sources, targets, values, clicks)
        return clicks

    def scaled(self, factor: float) -> "ClickModel":
        """The model with all clicks multiplied."""
        return self._replace(pages=factor * self.pages, ceilings=factor * self.ceilings)

    def kept(self, network: Network, baseline: Network) -> float:
        """The network's clicks over the baseline's, or 1 if that expects none."""
        ours, theirs = (
            self.of_links(lists.sources, lists.targets, lists.similarity).sum()
            for lists in (network, baseline)
        )
        return round(float(ours / theirs), 6) if theirs else 1.0


class ClickEstimate(NamedTuple):
    """A model of clicks, and what it rests on."""

    model: ClickModel
    traffic: NDArray[np.float64]
    """Each page's visits, with a mean of 1."""
    basis: Basis


def estimate_clicks(
    lists: Network,
    similarities: Similarities,
    weights: NDArray[np.float64] | None = None,
    events: Events | None = None,
) -> ClickEstimate:
    """Model the clicks of the lists' links, and of those that might replace them.

    Traffic is the `weights` unless all are equal, else the counts of `events`, else a guess.
    """
    if weights is not None and weights.min() == weights.max():
        weights = None
    if weights is None and events is not None and len(events.items):
        weights = np.bincount(events.items, minlength=lists.size).astype(np.float64)
    traffic = guess_traffic(lists) if weights is None else weights / weights.max()
    traffic = (traffic / traffic.mean() + _UNSEEN) / (1 + _UNSEEN)
    sums = lists.list_similarity()
    pages = traffic * lists.lengths / np.where(sums > 0, sums, np.inf)
    # A guess at which targets are popular must not pay for losses elsewhere.
    appeal = np.ones(lists.size) if weights is None else np.sqrt(traffic)
    listed = _rows(lists, np.full(len(lists.targets), _LISTED))
    model = ClickModel(pages, appeal, listed, np.full(lists.size, _NO_CEILING))
    if events is not None and (factors := _factors(model, lists, similarities, events)):
        return ClickEstimate(model._replace(factors=factors), traffic, "events")
    own = model.of_links(lists.sources, lists.targets, lists.similarity)
    np.minimum.at(model.ceilings, lists.sources, own)
    return ClickEstimate(model, traffic, "lists" if weights is None else "weights")


@helper
def expected_clicks(model: ClickModel, source: int, target: int, similarity: float) -> float:
    """The clicks of one link. A negative target is no link."""
    if target < 0:
        return 0.0
    clicks = model.pages[source] * model.appeal[target] * similarity
    offsets, columns, factors = model.factors
    low, high = offsets[source], offsets[source + 1]
    while low < high:
        middle = (low + high) // 2
        if columns[middle] == target:
            return clicks * factors[middle]
        low, high = (middle + 1, high) if columns[middle] < target else (low, middle)
    return min(clicks, model.ceilings[source])


def _factors(
    model: ClickModel, lists: Network, similarities: Similarities, events: Events
) -> Rows | None:
    """Shrink each link's count towards the model, by as much as predicts other users best.

    None if the events say nothing about links, as when each user has only one.
    """
    candidates = find_candidates(similarities)
    offered = np.diff(candidates.offsets), candidates.targets, candidates.outward
    links = lists.extend(Network.from_lengths(*offered))
    prior = model.of_links(links.sources, links.targets, links.similarity)
    links, prior = links.where(prior > 0), prior[prior > 0]
    histories = histories_of(events, lists.size, similarities.seed)
    is_odd = (hash_ids(events.user_ids, similarities.seed) % 2 == 1)[histories.users]
    odd, even = (
        count_nearby(half, links.links)
        if has_order(events)
        else count_together(half.distinct(), links.links)[0]
        for half in (histories.where(is_odd), histories.where(~is_odd))
    )
    if not (odd.any() and even.any()):
        return None

    is_listed = lists.find(links.sources, links.targets) >= 0
    by_rank = _by_rank(np.where(is_listed, 0, links.ranks), prior, odd + even)
    prior = prior * by_rank

    def likelihood(strength: float) -> float:
        total = 0.0
        for seen, unseen in ((odd, even), (even, odd)):
            rates = prior * _correction(prior, seen, strength)
            total += float((unseen * np.log(rates / rates.sum())).sum())
        return total

    factors = by_rank * _correction(prior, odd + even, max(_STRENGTHS, key=likelihood))
    factors[is_listed] *= _LISTED
    return _rows(links, factors)


def _by_rank(
    ranks: NDArray[np.int64], prior: NDArray[np.float64], counts: NDArray[np.float64]
) -> NDArray[np.float64]:
    """By link, how much less than the model says is clicked so far down. Listed links have rank 0.

    On some sites clicks fall much faster than similarity does, and no single link shows that.
    """
    bands = np.frexp(ranks)[1]
    rates = _correction(np.bincount(bands, prior), np.bincount(bands, counts), _BAND_STRENGTH)
    return np.minimum(rates / rates[0], 1)[bands]


def _correction(
    prior: NDArray[np.float64], counts: NDArray[np.float64], strength: float
) -> NDArray[np.float64]:
    """The posterior mean of a Poisson rate over its prior mean, with a gamma prior."""
    return (strength + counts) / (strength + prior * (counts.sum() / prior.sum()))


def _rows(links: Network, values: NDArray[np.float64]) -> Rows:
    matrix = links.adjacency(values)
    matrix.sort_indices()
    return rows_of(matrix)


@kernel
def _expect_all(
    model: ClickModel,
    sources: NDArray[np.int32],
    targets: NDArray[np.int32],
    values: NDArray[np.float64],
    clicks: NDArray[np.float64],
) -> None:
    for link, source in enumerate(sources):
        clicks[link] = expected_clicks(model, signed(source), signed(targets[link]), values[link])
