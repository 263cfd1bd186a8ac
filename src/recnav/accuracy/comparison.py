"""Several networks on the same held-out events, with intervals from a bootstrap over users."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from recnav._kernels.hashing import generator
from recnav.accuracy.histories import has_order, histories_of
from recnav.accuracy.measures import (
    Tally,
    cooccurrence_precision,
    exposure,
    hit_rate,
    recall_and_ndcg,
)
from recnav.errors import InputError
from recnav.events import Events
from recnav.network import Network
from recnav.settings.measures import IntervalSettings

Row: TypeAlias = dict[str, float | str | None]

MEASURES = ("hit_rate", "cooccurrence_precision", "recall_at_10", "ndcg_at_10")


def measure_accuracy(
    networks: Sequence[Network],
    held_out: Events,
    intervals: IntervalSettings,
    seed: int,
    popularity: NDArray[np.number] | None = None,
) -> list[Row]:
    """One flat row per network, each with the same keys and paired with the first network.

    Each of `MEASURES` has `_low` and `_high`, and so has its `_difference` from the first
    network's. `hits_kept` is the network's hits over the first's, by the measure that
    `hits_measure` names: `hit_rate`, or `cooccurrence_precision` for events with no order.
    `gini` and `tail_share` have a `_difference` but no interval. The tail is by `popularity`, or
    else by the held-out events. A value that the events cannot give is None.
    """
    size = networks[0].size
    if any(network.size != size for network in networks):
        raise InputError("The networks are not over the same items.")
    if not len(held_out.items):
        raise InputError("There is no held-out event.")
    # No list holds an item that is unknown, but a user's step to it still counts.
    named = max(size, int(held_out.items.max()) + 1)
    histories = histories_of(held_out, named, seed)
    distinct, users = histories.distinct(), len(held_out.user_ids)
    is_ordered, nothing = has_order(held_out), Tally(np.zeros(users), np.zeros(users))
    tallies = [
        [
            hit_rate(network, histories) if is_ordered else nothing,
            cooccurrence_precision(network, distinct),
            *recall_and_ndcg(network, distinct),
        ]
        for network in (_with_empty_lists(network, named) for network in networks)
    ]
    hits, chances = np.moveaxis(_resampled_sums(np.array(tallies), intervals.resamples, seed), 2, 0)
    rates, leading = _ratio(hits, chances), 0 if is_ordered else 1
    if popularity is None:
        popularity = np.bincount(held_out.items, minlength=size)[:size]
    exposures = [exposure(network, popularity) for network in networks]

    rows = []
    for own_hits, own_rates, exposed in zip(hits, rates, exposures, strict=True):
        row: Row = {
            "held_out_users": users,
            "held_out_events": len(held_out.items),
            "hits_measure": MEASURES[leading],
            "hits": int(own_hits[leading, 0]),
            **_estimate("hits_kept", _ratio(own_hits[leading], hits[0, leading]), intervals),
        }
        for name, own, first in zip(MEASURES, own_rates, rates[0], strict=True):
            row |= _estimate(name, own, intervals)
            row |= _estimate(f"{name}_difference", own - first, intervals)
        for name, value in exposed.items():
            difference = (value or 0) - (exposures[0][name] or 0)
            row |= {name: value, f"{name}_difference": _rounded(difference)}
        rows.append(row)
    return rows


def _with_empty_lists(network: Network, size: int) -> Network:
    return replace(network, offsets=np.pad(network.offsets, (0, size - network.size), "edge"))


def _resampled_sums(values: NDArray[np.float64], resamples: int, seed: int) -> NDArray[np.float64]:
    """Sums over the last axis: first the plain one, then one per resample, drawn one at a time."""
    users, rng = values.shape[-1], generator(seed, "bootstrap of users")
    rows = values.reshape(-1, users)
    sums = [rows.sum(axis=1)]
    for _ in range(resamples):
        draws = np.bincount(rng.integers(users, size=users), minlength=users)
        sums.append(rows @ draws.astype(np.float64))
    return np.stack(sums, axis=-1).reshape(*values.shape[:-1], -1)


def _ratio(above: NDArray[np.float64], below: NDArray[np.float64]) -> NDArray[np.float64]:
    return above / np.where(below > 0, below, np.nan)


def _estimate(name: str, values: NDArray[np.float64], intervals: IntervalSettings) -> Row:
    """The first value, and the percentile interval of those that follow it."""
    resampled, tail = values[1:][~np.isnan(values[1:])], (1 - intervals.confidence) / 2
    low, high = np.quantile(resampled, [tail, 1 - tail]) if len(resampled) else (np.nan, np.nan)
    return {name: _rounded(values[0]), f"{name}_low": _rounded(low), f"{name}_high": _rounded(high)}


def _rounded(value: float) -> float | None:
    return None if np.isnan(value) else round(float(value), 6) + 0.0
