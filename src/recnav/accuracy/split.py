"""Set events aside, so that lists can be judged on what they have not seen."""

from itertools import compress

import numpy as np
from numpy.typing import NDArray

from recnav._kernels.hashing import hash_ids
from recnav.accuracy.histories import has_order
from recnav.errors import InputError
from recnav.events import Events
from recnav.settings.measures import HoldoutSettings


def split_events(events: Events, settings: HoldoutSettings, seed: int) -> tuple[Events, Events]:
    """The events to build lists from, and the held-out ones.

    A user's side depends only on their id and the seed. A split by time holds out the events
    after the time that leaves at most `share` of them.
    """
    if settings.by == "users":
        hashes = hash_ids((f"holdout:{user}" for user in events.user_ids), seed)
        is_held = (hashes / 2.0**64 < settings.share)[events.users]
    elif events.times is None or not has_order(events):
        raise InputError("The events have no times, so they can only be held out by users.")
    else:
        cut = np.quantile(events.times, 1 - settings.share, method="inverted_cdf")
        is_held = events.times > cut
    if is_held.all() or not is_held.any():
        raise InputError(
            f"Holding out {settings.share:.0%} by {settings.by} leaves no event on one side."
        )
    return select_events(events, ~is_held), select_events(events, is_held)


def select_events(events: Events, kept: NDArray[np.bool_]) -> Events:
    """The events in the mask, with only the users who still have one."""
    users = events.users[kept]
    is_left = np.bincount(users, minlength=len(events.user_ids)) > 0
    return Events(
        list(compress(events.user_ids, is_left)),
        (np.cumsum(is_left, dtype=np.int32) - 1)[users],
        events.items[kept],
        events.values[kept],
        None if events.times is None else events.times[kept],
    )
