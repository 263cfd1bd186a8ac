"""The measures of one network. Those on events are kept by user, so that they can be resampled."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from recnav.accuracy.histories import Histories, count_together
from recnav.network import Network

CUTOFF = 10
# The last 1 in so many of a user's items are to be predicted from the others.
_HIDDEN_ONE_IN = 5


class Tally(NamedTuple):
    """By user. A measure is the sum of `hits` over the sum of `chances`."""

    hits: NDArray[np.float64]
    chances: NDArray[np.float64]


def hit_rate(network: Network, histories: Histories) -> Tally:
    """Of a user's consecutive items a and b, where a has a list and is not b: is b in it?"""
    users, sources, targets = histories.users, histories.items[:-1], histories.items[1:]
    counts = (users[:-1] == users[1:]) & (sources != targets) & (network.lengths[sources] > 0)
    users, is_hit = users[1:][counts], network.find(sources[counts], targets[counts]) >= 0
    return Tally(_by_user(histories, users[is_hit]), _by_user(histories, users))


def cooccurrence_precision(network: Network, distinct: Histories) -> Tally:
    """Of the links from a user's items, those that lead to another of their items."""
    slots = _by_user(distinct, distinct.users, network.lengths[distinct.items])
    return Tally(count_together(distinct, network.links)[1], slots)


def recall_and_ndcg(network: Network, distinct: Histories) -> tuple[Tally, Tally]:
    """How well the links from a user's earlier items predict the last fifth, at 10.

    An item scores the number of links to it, since similarities differ in scale between networks.
    Ties go to the lower sum of ranks, and then to the lower position.
    """
    lengths, users = np.diff(distinct.offsets), distinct.users
    hidden = np.where(lengths > 1, -(-lengths // _HIDDEN_ONE_IN), 0)
    is_known = np.arange(len(users)) < (distinct.offsets[1:] - hidden)[users]
    known, pairs = distinct.where(is_known), users << 32 | distinct.items
    parts = np.ones(len(known.items), dtype=np.int64), known.items, known.offsets
    scores = sparse.csr_array(parts, shape=(len(lengths), network.size))
    scores = (scores @ network.adjacency(2**32 - network.ranks)).tocoo()
    offered = scores.row.astype(np.int64) << 32 | scores.col
    is_new = ~np.isin(offered, pairs[is_known])
    offered = offered[is_new]
    offered = offered[np.lexsort((offered, -scores.data[is_new], offered >> 32))]
    users = offered >> 32
    places = np.arange(len(users)) - np.searchsorted(users, users)
    is_hit = (places < CUTOFF) & np.isin(offered, pairs[~is_known])

    gains, is_judged = 1 / np.log2(np.arange(CUTOFF) + 2), (hidden > 0).astype(float)
    ideal = np.cumsum(gains)[np.clip(hidden, 1, CUTOFF) - 1]
    recall = _by_user(distinct, users[is_hit]) / np.maximum(hidden, 1)
    ndcg = _by_user(distinct, users[is_hit], gains[places[is_hit]]) / ideal
    return Tally(recall, is_judged), Tally(ndcg, is_judged)


def exposure(network: Network, popularity: NDArray[np.number] | None) -> dict[str, float | None]:
    """The Gini coefficient of links in, and the share of links into the less popular half.

    Items that tie at the middle each count in part. Without popularity there is no tail.

    >>> exposure(Network.from_lists([[3], [3], [3], [0]]), np.array([1, 2, 3, 4]))
    {'gini': 0.625, 'tail_share': 0.25}
    """
    size, shares = network.size, network.in_degrees / max(len(network.targets), 1)
    gini = round(float(np.sort(shares) @ (2 * np.arange(size) - size + 1) / size), 6) + 0.0
    if popularity is None:
        return {"gini": gini, "tail_share": None}
    _, level, peers = np.unique(popularity, return_inverse=True, return_counts=True)
    in_tail = np.clip((size / 2 - (np.cumsum(peers) - peers)) / peers, 0, 1)
    return {"gini": gini, "tail_share": round(float(shares @ in_tail[level]), 6)}


def _by_user(
    histories: Histories, users: NDArray[np.int64], amounts: NDArray[Any] | None = None
) -> NDArray[np.float64]:
    return np.bincount(users, amounts, len(histories.offsets) - 1).astype(np.float64)
