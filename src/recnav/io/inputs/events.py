"""Users' ratings, orders or views as events over a catalogue, with their times."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from recnav.errors import InputError
from recnav.events import Events, collect_events
from recnav.io.inputs.raw import Raw, RawMatrix
from recnav.io.tables.times import read_times

Noted = tuple[Events, tuple[str, ...]]


def events_of(name: str, raw: Raw, ids: pa.Array, *, needs_times: bool = True) -> Noted:
    """The rows of a table of ratings, orders or views, and notes on what was made of them.

    Times that cannot be read are an error only if one `needs_times`.
    """
    if not isinstance(raw, RawMatrix) or raw.log is None:
        raise InputError(f"{name} must hold rows of a user and an item, not {raw.read_as}.")
    rows, times = raw.log
    notes = []
    try:
        rows = rows if times is None else rows.append_column("time", pa.array(read_times(times, 0)))
    except InputError as error:
        if needs_times:
            raise
        notes.append(f"The events count as unordered. {error.message}")
    events = collect_events(rows, ids)
    if unknown := int((events.items >= len(ids)).sum()):
        example = f"such as {raw.ids.filter(pc.invert(pc.is_in(raw.ids, ids)))[0].as_py()!r}"
        if unknown == len(rows):
            raise InputError(f"None of the items of {name}, {example}, is in the catalogue.")
        notes.append(f"Events on items that no list knows: {unknown:,}, {example}.")
    return events, tuple(notes)


def count_shared(held_out: Events, seen: Events, size: int) -> int:
    """How many held-out events on the `size` known items are among the seen ones too."""
    places = pd.Index(seen.user_ids).get_indexer(held_out.user_ids)
    is_timed = held_out.times is not None and seen.times is not None

    def keys(events: Events, users: np.ndarray, kept: np.ndarray) -> pd.MultiIndex:
        parts: list[Any] = [users, events.items, *[events.times] * is_timed]
        return pd.MultiIndex.from_arrays([part[kept] for part in parts])

    users = places[held_out.users]
    ours = keys(held_out, users, (users >= 0) & (held_out.items < size))
    return int(ours.isin(keys(seen, seen.users, np.isin(seen.users, places))).sum())
