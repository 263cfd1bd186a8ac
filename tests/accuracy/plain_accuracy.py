"""The measures as their definitions read, on one list of items per user."""

import math
from itertools import pairwise

import numpy as np

from recnav.events import Events


def events_of(histories, timed=True, seed=0):
    """In shuffled rows, with each item's place in its history as its time."""
    rows = [
        (user, item, time)
        for user, items in enumerate(histories)
        for time, item in enumerate(items)
    ]
    users, items, times = np.random.default_rng(seed).permutation(rows).T
    return Events(
        [f"u{user:05}" for user in range(len(histories))],
        users.astype(np.int32),
        items.astype(np.int32),
        np.ones(len(rows), np.float32),
        times.astype(float) if timed else None,
    )


def random_histories(seed, users, size, longest):
    rng = np.random.default_rng(seed)
    return [rng.integers(size, size=rng.integers(1, longest + 1)).tolist() for _ in range(users)]


def next_items(lists, history):
    return [b in lists[a] for a, b in pairwise(history) if a != b and lists[a]]


def slots(lists, history):
    return [b in history for a in set(history) for b in lists[a]]


def recall_and_ndcg(lists, history):
    items = list(dict.fromkeys(history))
    count = math.ceil(len(items) / 5)
    known, hidden = items[:-count], items[-count:]
    ranks = {}
    for item in known:
        for rank, target in enumerate(lists[item]):
            if target not in known:
                ranks.setdefault(target, []).append(rank)
    top = sorted(ranks, key=lambda item: (-len(ranks[item]), sum(ranks[item]), item))[:10]
    gain = sum(1 / math.log2(place + 2) for place, item in enumerate(top) if item in hidden)
    ideal = sum(1 / math.log2(place + 2) for place in range(min(count, 10)))
    return len({*top} & {*hidden}) / count, gain / ideal


def nearby(histories, source, target):
    return sum(
        (1 if later > place else 0.5) / math.sqrt(abs(later - place))
        for history in histories
        for place, a in enumerate(history)
        for later, b in enumerate(history)
        if (a, b) == (source, target) and abs(later - place) <= 20
    )
