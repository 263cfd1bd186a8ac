"""Each user's items in order, and how often users have both ends of a link."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recnav._kernels.compiling import kernel
from recnav._kernels.hashing import hash_ids
from recnav._kernels.sparse import as_contiguous
from recnav._kernels.ties import draw
from recnav.errors import InputError
from recnav.events import Events
from recnav.network import Links

# A visitor who has an item this many events later might have clicked a link to it.
_WINDOW = 20
_BACKWARDS = 0.5


class Histories(NamedTuple):
    """User u had `items[offsets[u]:offsets[u + 1]]`, in that order."""

    offsets: NDArray[np.int64]
    items: NDArray[np.int32]

    @property
    def users(self) -> NDArray[np.int64]:
        """Who had each of `items`."""
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))

    def where(self, kept: NDArray[np.bool_]) -> "Histories":
        """The same users with only the events in the mask."""
        return Histories(np.append(0, np.cumsum(kept))[self.offsets], self.items[kept])

    def distinct(self) -> "Histories":
        """Only the first time that a user had an item."""
        is_first = np.zeros(len(self.items), dtype=bool)
        is_first[np.unique(self.users << 32 | self.items, return_index=True)[1]] = True
        return self.where(is_first)


def has_order(events: Events) -> bool:
    """Whether the times tell any two events apart."""
    return events.times is not None and bool((events.times != events.times[:1]).any())


def histories_of(events: Events, size: int, seed: int) -> Histories:
    """Order by time. A seeded hash breaks ties, since the order of rows often follows the ids."""
    users, items = as_contiguous(events.users, np.int32), as_contiguous(events.items, np.int32)
    for positions, limit in ((users, len(events.user_ids)), (items, size)):
        if len(positions) != len(users) or (positions.view(np.uint32) >= limit).any():
            raise InputError(f"The events do not fit their users and {size} items.")
    ties = np.empty(len(items), dtype=np.uint64)
    _draw_ties(hash_ids(events.user_ids, seed), users, items, ties)
    order = np.lexsort((ties, users) if events.times is None else (ties, events.times, users))
    lengths = np.bincount(users, minlength=len(events.user_ids))
    return Histories(np.append(0, np.cumsum(lengths)), items[order])


def count_together(
    histories: Histories, links: Links
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """By link, the users who have both ends, and by user, such links. Items must be distinct."""
    by_link, by_user = np.zeros(len(links.targets)), np.zeros(len(histories.offsets) - 1)
    _count_together(histories, links, np.full(len(links.offsets) - 1, -1), by_link, by_user)
    return by_link, by_user


def count_nearby(histories: Histories, links: Links) -> NDArray[np.float64]:
    """By link, how often its target comes soon after its source, or at half the weight before.

    An event that is d steps away counts 1 / sqrt(d).
    """
    counts, by_item = np.zeros(len(links.targets)), np.argsort(histories.items, kind="stable")
    weights = 1 / np.sqrt(np.arange(1, _WINDOW + 1))
    weights = np.concatenate([_BACKWARDS * weights[::-1], [0], weights])
    places = np.full(len(links.offsets) - 1, -1)
    _count_nearby(histories, histories.users, by_item, links, weights, places, counts)
    return counts


@kernel
def _draw_ties(
    hashes: NDArray[np.uint64],
    users: NDArray[np.int32],
    items: NDArray[np.int32],
    ties: NDArray[np.uint64],
) -> None:
    for event, user in enumerate(users):
        ties[event] = draw(hashes[user], items[event])


@kernel
def _count_together(
    histories: Histories,
    links: Links,
    last_user: NDArray[np.int64],
    by_link: NDArray[np.float64],
    by_user: NDArray[np.float64],
) -> None:
    for user in range(len(by_user)):
        items = histories.items[histories.offsets[user] : histories.offsets[user + 1]]
        for item in items:
            last_user[item] = user
        for item in items:
            for link in range(links.offsets[item], links.offsets[item + 1]):
                has_both = last_user[links.targets[link]] == user
                by_link[link] += has_both
                by_user[user] += has_both


@kernel
def _count_nearby(
    histories: Histories,
    users: NDArray[np.int64],
    by_item: NDArray[np.int64],
    links: Links,
    weights: NDArray[np.float64],
    places: NDArray[np.int64],
    counts: NDArray[np.float64],
) -> None:
    """`places` holds each target's latest link. Sources rise, so earlier sources' lie below."""
    source = -1
    for event in by_item:
        if histories.items[event] != source:
            source = histories.items[event]
            for link in range(links.offsets[source], links.offsets[source + 1]):
                places[links.targets[link]] = link
        first, end = histories.offsets[users[event]], histories.offsets[users[event] + 1]
        for other in range(max(first, event - _WINDOW), min(end, event + _WINDOW + 1)):
            link = places[histories.items[other]]
            if link >= links.offsets[source]:
                counts[link] += weights[other - event + _WINDOW]
