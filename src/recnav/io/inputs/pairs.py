"""Tables that name links of a known catalogue: pins, forbidden links and earlier lists."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from recnav.catalog import Catalog
from recnav.errors import InputError
from recnav.ids import as_text
from recnav.io.inputs import names
from recnav.io.inputs.kinds import interpret
from recnav.io.inputs.lists import to_lists
from recnav.io.inputs.load import Source, opened, read_listed_ids, read_raw
from recnav.io.inputs.raw import MAX_LINKS, RawLinks
from recnav.io.inputs.unlisted import restricted
from recnav.io.tables.read import TableSource, read_table
from recnav.network import Network
from recnav.settings.inputs import InputSettings


def read_pairs(
    source: Source, catalog: Catalog, what: str
) -> tuple[Network, NDArray[np.bool_], list[str]]:
    """The links of a table of sources and targets, the sources that have no target, and notes."""
    if not isinstance(given := opened(source), TableSource):
        raise InputError(f"The {what} must be a path or a table.")
    table = read_table(given, names.OF_LISTS, ragged=True, spaced=False, name=f"The {what}")
    if len(table.columns) == 1:
        listed = as_text(read_listed_ids(given, catalog.ids)[0])
        ends = [listed, pa.chunked_array([pa.repeat("", len(listed)).cast(listed.type)])]
    else:
        places = table.find(*names.SOURCE, *names.ITEM), table.find(*names.TARGET)
        if None in places and len(table.columns) > 2:
            raise InputError(f"{table.name} needs the columns source and target.")
        first = places[0] if places[0] is not None else int(places[1] == 0)
        ends = [table.text(first), table.text(1 - first if places[1] is None else places[1])]
    sources, targets = (pc.index_in(end, catalog.ids).fill_null(-1).to_numpy() for end in ends)
    is_alone = pc.equal(ends[1], "").to_numpy()
    is_known = (sources >= 0) & (is_alone | (targets >= 0))
    notes = [f"In the {what}: {note}" for note in table.notes]
    if not is_known.all():
        row = int(np.argmin(is_known))
        example = f"such as {ends[int(sources[row] >= 0)][row].as_py()!r}"
        if max(sources.max(), targets.max()) < 0:
            raise InputError(f"The {what} name no item at all, but ids {example}.")
        notes.append(f"Rows of the {what} that name no item: {(~is_known).sum():,}, {example}.")
    pairs = np.unique((sources.astype(np.int64) << 32 | targets)[is_known & ~is_alone])
    links = Network.from_lengths(np.bincount(pairs >> 32, minlength=len(catalog)), pairs % 2**32)
    return links, np.bincount(sources[is_known & is_alone], minlength=len(catalog)) > 0, notes


def read_previous(
    source: Source, catalog: Catalog, settings: InputSettings
) -> tuple[Network, list[str]]:
    """Lists that a repair wrote, as `links.csv` or in the input's layout, and notes."""
    name, raw = "the previous lists", None
    if isinstance(given := opened(source), TableSource):
        with suppress(InputError):
            table = read_table(given, names.OF_LISTS, name=name, most_rows=MAX_LINKS)
            if table.names[:3] == ["source", "target", "rank"]:
                raw = interpret(table, "links")
    form = settings.format.model_copy(update={"where": None, "sheet": None, "encoding": None})
    raw = raw or read_raw(name, source, None, settings.kind, form)
    if not isinstance(raw, RawLinks):
        raise InputError(f"The previous lists must be links, not {raw.read_as}.")
    kept, _ = restricted(raw, catalog.ids)
    assert isinstance(kept, RawLinks)
    if not len(kept.sources):
        raise InputError("The previous lists link none of today's items.")
    gone = len(raw.ids) - len(kept.ids)
    lists = to_lists(name, replace(kept, notes=()), catalog, InputSettings(), 1, 1).network
    return lists, [f"Items of the previous lists that are gone: {gone:,}."] * bool(gone)
