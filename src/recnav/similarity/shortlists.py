"""The best k offers to each item, collected from several threads.

An offer's key is its similarity in millionths, followed by a seeded hash of the two ids. Keys are
totally ordered, so the outcome does not depend on the order of the offers.
"""

from typing import NamedTuple

import numpy as np

from recnav.compute.kernels import helper, kernel
from recnav.compute.lanes import LANES, exchange
from recnav.compute.threads import in_threads
from recnav.compute.ties import MILLION, draw, millionths
from recnav.networks.network import Network

_TIE_BITS = np.uint64(44)
_VALUE_BITS = np.uint64(20)
# Sums at or below this round to 0.
LEAST = 0.49 / MILLION


class Shortlists(NamedTuple):
    """A min-heap for each item. Rows and targets are places in `order`."""

    order: np.ndarray
    hashes: np.ndarray
    keys: np.ndarray
    targets: np.ndarray
    floors: np.ndarray
    """An offer at or below its item's floor cannot get in."""
    locks: np.ndarray
    table: np.ndarray
    """If not empty, takes every offer, in millionths, in place of the heaps."""


def shortlists(order: np.ndarray, hashes: np.ndarray, k: int | None) -> Shortlists:
    """Empty lists of k places, or with no k a table of all pairs."""
    size = len(order)
    return Shortlists(
        order.astype(np.uint32),
        hashes[order],
        np.zeros((size, k or 0), dtype=np.uint64),
        np.zeros((size, k or 0), dtype=np.uint32),
        np.full(size + LANES, LEAST),
        np.zeros(size, dtype=np.uint8),
        np.zeros((0, 0) if k else (size, size), dtype=np.int32),
    )


@helper
def tie_key(hashes: np.ndarray, source: int, target: int) -> np.uint64:
    """Of equally good targets, the one with the largest key wins."""
    return draw(hashes[source], hashes[target]) >> _VALUE_BITS


@helper
def offer(lists: Shortlists, source: int, target: int, similarity: float) -> None:
    """Put `target` on the list of `source` if it is among the best so far."""
    value = min(millionths(similarity), MILLION)
    if len(lists.table):
        lists.table[lists.order[source], lists.order[target]] = value
        return
    key = np.uint64(np.int64(value)) << _TIE_BITS | tie_key(lists.hashes, source, target)
    keys = lists.keys[source]
    if source == target or value == 0 or key <= keys[0]:
        return
    while exchange(lists.locks, source, 1):
        pass
    if key > keys[0]:
        _replace_least(keys, lists.targets[source], len(keys), key, np.uint32(target))
        lists.floors[source] = max(LEAST, (np.int64(keys[0] >> _TIE_BITS) - 0.51) / MILLION)
    exchange(lists.locks, source, 0)


def ranked(lists: Shortlists, threads: int) -> Network:
    """The lists as a network over the items' own positions, best link first."""
    slots = np.empty(lists.keys.shape, dtype=np.int32)
    similarity = np.empty(lists.keys.shape)
    in_threads(lambda first, stride: _drain(lists, slots, similarity, first, stride), threads)
    return Network.from_slots(slots, similarity)


@helper
def _replace_least(
    keys: np.ndarray, targets: np.ndarray, count: int, key: np.uint64, target: np.uint32
) -> None:
    one = np.uint64(1)
    parent, child, end = np.uint64(0), one, np.uint64(count)
    while child < end:
        sibling = min(child + one, end - one)
        child += np.uint64(keys[sibling] < keys[child])
        if keys[child] >= key:
            break
        keys[parent], targets[parent] = keys[child], targets[child]
        parent, child = child, child + child + one
    keys[parent], targets[parent] = key, target


@kernel
def _drain(
    lists: Shortlists, slots: np.ndarray, similarity: np.ndarray, first: int, stride: int
) -> None:
    for row in range(first, len(slots), stride):
        keys, targets, item = lists.keys[row], lists.targets[row], lists.order[row]
        for last in range(len(keys) - 1, -1, -1):
            slots[item, last] = np.int64(lists.order[targets[0]]) if keys[0] else -1
            similarity[item, last] = np.int64(keys[0] >> _TIE_BITS) / MILLION
            _replace_least(keys, targets, last, keys[last], targets[last])
