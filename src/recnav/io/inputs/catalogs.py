"""A user's ratings, texts, embeddings and lists as one catalogue, for a study or for Python."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from scipy import sparse

from recnav._kernels.hashing import hash_ids
from recnav.catalog import Catalog
from recnav.errors import InputError, Option
from recnav.io.inputs import names
from recnav.io.inputs.items import read_item_table
from recnav.io.inputs.lists import aligned, to_lists, with_similarities
from recnav.io.inputs.load import Ids, Source, gather_items, opened, read_raw, read_row_ids
from recnav.io.inputs.matrices import ROW_NUMBERS, is_array_file
from recnav.io.inputs.raw import Raw, RawMatrix
from recnav.io.tables.read import TableSource
from recnav.settings.inputs import InputSettings, ItemsFormat, TableFormat


class Given(NamedTuple):
    """One of the four kinds of data, and what cannot be found from it."""

    name: str
    source: Source
    format: TableFormat
    ids: Ids | None = None
    kind: str | None = None


def read_given(key: str, given: Given) -> Raw:
    """The `ratings`, `texts`, `embeddings` or `lists` under their own ids."""
    name, source = given.name, opened(given.source)
    if key == "texts":
        return _read_texts(source, given)
    ids = None if given.ids is None else read_row_ids(given.ids)
    is_table = isinstance(source, TableSource) and not is_array_file(source)
    kind = {"ratings": "ratings" if is_table else "embeddings", "lists": given.kind}.get(key, key)
    raw = read_raw(name, source, ids, kind, given.format)
    if not isinstance(raw, RawMatrix) or raw.is_pairs:
        return raw
    if key == "lists":
        raise InputError(f"{name} holds {raw.read_as}. Give it as `ratings` or `embeddings`.")
    if key == "ratings":
        return replace(raw, matrix=sparse.csr_array(raw.matrix))
    if sparse.issparse(raw.matrix):
        raise InputError(f"{name} is sparse. Give such data as `ratings` or as `lists`.")
    return raw


def gather_catalog(
    raws: Mapping[str, Raw], labels: Mapping[str, str], items: Source | None, form: ItemsFormat
) -> Catalog:
    """The items of all the data, by its key. `labels` name the data in messages."""
    named = {labels[key]: raw for key, raw in raws.items()}
    _require_shared_ids(named)
    catalog = gather_items(named, items, form)
    if len(catalog) < 2:
        raise InputError(f"There are {len(catalog)} items, too few for a network.")
    frame, texts, ratings = catalog.items, raws.get("texts"), raws.get("ratings")
    if isinstance(texts, RawMatrix) and "title" in texts.matrix and "title" not in frame:
        frame["title"] = texts.matrix["title"].reindex(catalog.ids.to_pandas()).array
    if "title" in frame:
        frame["title"] = frame["title"].replace("", None)
    if isinstance(ratings, RawMatrix):
        frame["ratings"] = np.diff(aligned(ratings, catalog.ids).indptr).astype(np.int64)
    return catalog


def table_of(key: str, name: str, raw: Raw, catalog: Catalog, pool: int, seed: int) -> Any:
    """The data as a table of the catalogue. Lists that must be ranked keep `pool` links."""
    if key == "lists" or not isinstance(raw, RawMatrix):
        lists = to_lists(name, raw, catalog, InputSettings(seed=seed), pool, threads=1)
        return with_similarities(lists.uncut, hash_ids(catalog.ids, seed))
    if key != "texts":
        return aligned(raw, catalog.ids)
    prose = raw.matrix["prose"].reindex(catalog.ids.to_pandas())
    return catalog.items.filter(["item", "title"]).assign(prose=prose.array)


def _read_texts(source: Any, given: Given) -> RawMatrix:
    if not isinstance(source, TableSource):
        raise InputError(f"{given.name} must be a path or a table.")
    form = ItemsFormat(**given.format.model_dump(include=set(TableFormat.model_fields)))
    table, item = read_item_table(source, form, given.name)
    ids = table.text(item)
    columns = {"prose": table.require(*names.TEXT), "title": table.find(*names.TITLE)}
    texts = {name: table.text(at).to_pandas() for name, at in columns.items() if at is not None}
    frame = pd.DataFrame(texts).set_axis(ids.to_pandas())
    frame = frame[~frame.index.duplicated()]
    return RawMatrix(pc.unique(ids), "texts", frame, False, table.notes, table.id_type(item))


def _require_shared_ids(raws: Mapping[str, Raw]) -> None:
    """Files with no id in common cannot be about the same items, nor can row numbers be trusted."""
    (first, reference), *others = raws.items()
    for name, raw in others:
        if not pc.any(pc.is_in(raw.ids, reference.ids)).as_py():
            raise InputError(f"{first} and {name} have no id in common.")
    for name, raw in raws.items():
        if ROW_NUMBERS in raw.notes and not all(
            pc.all(pc.is_in(other.ids, raw.ids)).as_py() for other in raws.values()
        ):
            raise InputError(
                f"{name} holds no ids, and those of the other files are not its row numbers. "
                f"Give them with {Option('ids')}."
            )
