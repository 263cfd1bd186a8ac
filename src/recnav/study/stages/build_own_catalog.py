"""Gather the items of a user's own dataset from all its files."""

import logging
from pathlib import Path

import pandas as pd
import pyarrow as pa

from recnav.datasets.filters import write_filters
from recnav.errors import InputError
from recnav.io.inputs import own_files
from recnav.io.inputs.load import gather_items
from recnav.io.inputs.raw import Raw, RawMatrix, for_config, reworded
from recnav.io.stored.catalogs import ITEMS, write_items
from recnav.settings.inputs import ItemsFormat
from recnav.settings.own_datasets import OwnDataset

log = logging.getLogger(__name__)


def build_own_catalog(
    files: list[Path], catalog: Path, filters: Path, dataset: str, own: OwnDataset
) -> None:
    raws: dict[str, Raw] = {}
    with reworded(for_config):
        if own.ratings:
            ratings = own_files.read_own_ratings(own.ratings)
            raws[own.ratings.path] = _ids_only(ratings.items)
        if own.texts:
            texts = own_files.read_own_texts(own.texts).set_index("item")
            raws[own.texts.path] = _ids_only(texts.index)
        if own.embeddings:
            raws[own.embeddings.path] = own_files.read_own_embeddings(own.embeddings)
        if own.lists:
            raws[own.lists.path] = own_files.read_own_lists(own.lists)
        own_files.require_shared_ids(raws)
        items = gather_items(raws, own.items and own.items.path, own.items or ItemsFormat())
    for note in (*items.notes, *(note for raw in raws.values() for note in raw.notes)):
        log.warning("%s: %s", dataset, for_config(note))
    if len(items) < 2:
        raise InputError(f"{dataset} has {len(items)} items, too few for a network")

    frame, counts = items.frame.set_index("item"), {"items": len(items)}
    if own.texts and "title" in texts and "title" not in frame:
        frame["title"] = texts["title"]
    if "title" in frame:
        frame["title"] = frame["title"].replace("", None)
    if own.ratings:
        frame["ratings"] = ratings.counts().reindex(frame.index, fill_value=0)
        counts |= {"their_ratings": ratings.matrix.nnz, "their_users": len(ratings.users)}
    schema = ITEMS.append(pa.field("cluster", pa.string())) if "cluster" in frame else ITEMS
    write_items(frame.reset_index(), catalog, schema)
    write_filters(dataset, counts, filters)


def _ids_only(ids: pd.Index) -> Raw:
    return RawMatrix(pa.array(ids.to_numpy(), pa.large_string()), "", None)
