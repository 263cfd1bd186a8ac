"""Store one of a user's own files as a table of the catalogue."""

import logging
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from recnav._kernels.hashing import hash_ids
from recnav._kernels.ties import rounded
from recnav.audit.findings import remarks
from recnav.io.inputs import own_files
from recnav.io.inputs.lists import to_lists
from recnav.io.stored.catalogs import read_items, write_items, write_ratings
from recnav.io.stored.networks import read_ids, write_network
from recnav.network import Network
from recnav.settings.inputs import InputSettings
from recnav.settings.own_datasets import OwnDataset
from recnav.similarity.given import write_embeddings
from recnav.similarity.nearest import by_similarity

log = logging.getLogger(__name__)

_TEXTS = pa.schema(dict.fromkeys(["item", "title", "prose"], pa.string()))


def import_own_data(
    catalog: Path, data: Path, own: OwnDataset, pool: int = 0, seed: int = 0
) -> None:
    """`own` holds the one file, which the catalogue has checked. Only lists get a pool and seed."""
    ids = read_ids(catalog)
    if own.ratings:
        write_ratings(own_files.read_own_ratings(own.ratings), data)
    elif own.texts:
        prose = own_files.read_own_texts(own.texts)[["item", "prose"]]
        write_items(read_items(catalog, ["item", "title"]).merge(prose, how="left"), data, _TEXTS)
    elif own.embeddings:
        vectors = own_files.read_own_embeddings(own.embeddings)
        write_embeddings(vectors.ids, vectors.matrix, data)
    elif own.lists:
        raw, settings = own_files.read_own_lists(own.lists), InputSettings(seed=seed)
        lists = to_lists(own.lists.path, raw, ids, settings, pool, threads=1)
        log.info(" ".join(remarks(replace(lists, network=lists.uncut))))
        write_network(_in_their_order(lists.uncut, hash_ids(ids, seed)), ids, data)


def _in_their_order(lists: Network, hashes: np.ndarray) -> Network:
    """With the scores as similarities if ranking by them gives these lists, else with 1 / rank."""
    scored = replace(lists, similarity=rounded(lists.similarity))
    if (scored.similarity > 0).all() and (
        by_similarity(scored, hashes).targets == lists.targets
    ).all():
        return scored
    log.info("No positive scores give these lists, so a link's similarity is 1 / rank")
    return replace(lists, similarity=rounded(1 / lists.ranks))
