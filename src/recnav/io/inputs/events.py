"""Users' ratings, orders or views as events over a catalogue, with their times."""

import numpy as np
import pyarrow.compute as pc

from recnav.catalog import Catalog
from recnav.errors import InputError
from recnav.events import Events
from recnav.io.inputs.load import Source, read_raw
from recnav.io.inputs.raw import Raw, RawMatrix
from recnav.io.tables.times import read_times
from recnav.settings.inputs import TableFormat


def read_events(
    name: str, source: Source, form: TableFormat, catalog: Catalog
) -> tuple[Events, tuple[str, ...]]:
    """The events on the catalogue's items, and notes on how they were read."""
    raw = read_raw(name, source, None, "ratings", form)
    events, notes = events_of(raw, catalog), raw.notes
    assert isinstance(raw, RawMatrix) and raw.log
    strangers = raw.ids.filter(pc.invert(pc.is_in(raw.ids, catalog.ids)))
    if len(strangers):
        example = f"such as {strangers[0].as_py()!r}"
        if not len(events.items):
            raise InputError(f"None of the items of {name}, {example}, is in the catalogue.")
        dropped = len(raw.log.rows) - len(events.items)
        notes += (f"Events on unknown items, dropped: {dropped:,}, {example}.",)
    # Events stay apart where the matrix merges them.
    return events, tuple(note for note in notes if not note.startswith("Rows that repeat"))


def events_of(raw: Raw, catalog: Catalog) -> Events:
    """The rows of a table of ratings, orders or views, but for those on unknown items."""
    if not isinstance(raw, RawMatrix) or raw.log is None:
        raise InputError(f"Events are rows of a user and an item, not {raw.read_as}.")
    rows, times = raw.log
    users, items = (rows[key].combine_chunks() for key in ("user", "item"))
    places = pc.index_in(items.dictionary, catalog.ids).fill_null(-1).to_numpy()
    positions = places[items.indices.to_numpy()]
    kept = positions >= 0
    codes = users.indices.to_numpy()[kept]
    order = pc.sort_indices(users.dictionary).to_numpy()
    order = order[np.bincount(codes, minlength=len(order))[order] > 0]
    renumbered = np.zeros(len(users.dictionary), np.int32)
    renumbered[order] = np.arange(len(order))
    return Events(
        users.dictionary.take(order).to_pylist(),
        renumbered[codes],
        positions[kept],
        rows["rating"].to_numpy()[kept],
        None if times is None else read_times(times, 0)[kept],
    )
