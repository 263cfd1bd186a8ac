"""The stages from a user's own files to a catalogue."""

import logging
from pathlib import Path

import pandas as pd
import pyarrow as pa

from recnav.datasets.filters import write_filters
from recnav.errors import spelled
from recnav.events import Events
from recnav.io.inputs.catalogs import Given, gather_catalog, read_given, table_of
from recnav.io.inputs.events import events_of
from recnav.io.inputs.lists import aligned
from recnav.io.inputs.raw import Raw, RawMatrix
from recnav.io.stored.catalogs import (
    read_catalog,
    write_catalog_items,
    write_embeddings,
    write_events,
    write_items,
    write_ratings,
)
from recnav.io.stored.networks import write_network
from recnav.ratings import Ratings
from recnav.settings.inputs import ItemsFormat
from recnav.settings.own_datasets import TABLE_OF, OwnDataset

logger = logging.getLogger(__name__)

_TEXTS = pa.schema(dict.fromkeys(["item", "title", "prose"], pa.string()))


def build_own_catalog(
    files: list[Path], catalog: Path, filters: Path, dataset: str, own: OwnDataset
) -> None:
    raws = _read(own)
    labels = {key: getattr(own, key).path for key in raws}
    items = gather_catalog(raws, labels, own.items and own.items.path, own.items or ItemsFormat())
    for source in filter(None, [items.item_table, *raws.values()]):
        for note in source.notes:
            logger.warning("%s: %s", dataset, spelled(note, "config"))
    counts = {"items": len(items)}
    if isinstance(ratings := raws.get("ratings"), RawMatrix):
        counts |= {"their_ratings": ratings.matrix.nnz, "their_users": ratings.matrix.shape[1]}
    write_catalog_items(items, catalog)
    write_filters(dataset, counts, filters)


def import_own_data(
    catalog: Path, data: Path, own: OwnDataset, pool: int = 0, seed: int = 0
) -> None:
    """`own` holds the one file, which the catalogue has checked. Only lists get a pool and seed."""
    ((key, raw),) = _read(own).items()
    if key == "ratings" and isinstance(raw, RawMatrix):
        users = pd.RangeIndex(raw.matrix.shape[1]).astype(str) if raw.users is None else raw.users
        write_ratings(Ratings(pd.Index(raw.ids), users, raw.matrix.astype("float32")), data)
        return
    items = read_catalog(catalog)
    table = table_of(key, getattr(own, key).path, raw, items, pool, seed)
    if key == "texts":
        write_items(table, data, _TEXTS)
    elif key == "embeddings":
        write_embeddings(items.ids, table, data)
    else:
        write_network(table, items.ids, data)


def import_own_events(catalog: Path, events: Path, own: OwnDataset, needs_times: bool) -> None:
    assert own.ratings
    ids, raw = read_catalog(catalog).ids, _read(own)["ratings"]
    if isinstance(raw, RawMatrix) and raw.log is None:
        write_events(Events.of_matrix(aligned(raw, ids)), ids, events)
        return
    rows, notes = events_of(own.ratings.path, raw, ids, needs_times=needs_times)
    for note in notes:
        logger.warning("%s", note)
    write_events(rows, ids, events)


def _read(own: OwnDataset) -> dict[str, Raw]:
    files = {key: file for key in TABLE_OF if (file := getattr(own, key))}
    return {
        key: read_given(
            key, Given(file.path, file.path, file, *map(vars(file).get, ("ids", "kind")))
        )
        for key, file in files.items()
    }
