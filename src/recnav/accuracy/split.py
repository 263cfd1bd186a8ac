"""Set events aside, so that lists can be judged on what they have not seen."""

from dataclasses import replace

import numpy as np

from recnav._kernels.hashing import hash_ids
from recnav.accuracy.histories import has_order
from recnav.catalog import Catalog
from recnav.errors import InputError
from recnav.events import Events
from recnav.settings.measures import HoldoutSettings


def hold_out(catalog: Catalog, settings: HoldoutSettings, seed: int) -> Catalog:
    """The same items, with only the remaining events behind their ratings and their counts."""
    if catalog.events is None or catalog.held_out is not None:
        raise InputError(f"{catalog.name} needs ratings of which none are held out yet.")
    training, held_out = split_events(catalog.events, settings, seed)
    ratings = training.matrix(len(catalog))
    items = catalog.items.assign(ratings=np.diff(ratings.indptr).astype(np.int64))
    return replace(
        catalog.with_tables(ratings=ratings), items=items, events=training, held_out=held_out
    )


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
    return events.where(~is_held), events.where(is_held)
