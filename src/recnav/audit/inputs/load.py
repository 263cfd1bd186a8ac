"""The first step of an audit or a repair: any inputs, as lists over one set of items."""

import logging
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from recnav.audit.inputs import names
from recnav.audit.inputs.items import Items, describe_items, read_item_table
from recnav.audit.inputs.kinds import interpret
from recnav.audit.inputs.lists import Lists, to_lists
from recnav.audit.inputs.matrices import (
    ROW_NUMBERS,
    ids_from,
    is_array_file,
    read_array_file,
    read_id_file,
    read_matrix,
)
from recnav.audit.inputs.raw import MAX_ITEMS, Raw, check_limit, for_items, refuse_totals, reworded
from recnav.errors import InputError
from recnav.files.tables import read_table
from recnav.settings.inputs import InputSettings, ItemsFormat
from recnav.settings.table_format import TableFormat

logger = logging.getLogger(__name__)

_PLAIN_IDS = " Save it in UTF-8, with one id a line or with a column named id."

Source = Any
"""A path, a data frame, a SciPy sparse matrix or a NumPy array."""


@dataclass(frozen=True, eq=False)
class Inputs:
    """Every id seen in any input or in the items' table is an item of all the lists."""

    items: Items
    lists: list[Lists]


def load_inputs(
    sources: Mapping[str, Source],
    items: Source | None,
    ids: Source | Sequence[Any] | None,
    settings: InputSettings,
    pool: int,
    threads: int = 1,
) -> Inputs:
    """Read named sources. `ids` names the rows of matrices; vectors get `pool` neighbours each."""
    row_ids = None if ids is None else read_row_ids(ids)
    raws = {}
    for name, source in sources.items():
        logger.info("Reading %s", name)
        raws[name] = read_raw(name, source, row_ids, settings.kind, settings.format)
        pa.default_memory_pool().release_unused()
    catalog = gather_items(raws, items, settings.items_format)
    lists = []
    for name in sources:
        logger.info("Ranking %s", name)
        lists.append(to_lists(name, raws.pop(name), catalog.ids, settings, pool, threads))
    pa.default_memory_pool().release_unused()
    return Inputs(catalog, lists)


def name_sources(paths: Sequence[Path]) -> dict[str, Path]:
    """Each file under the shortest end of its path that tells it from the others."""
    for depth in range(1, max(len(path.parts) for path in paths) + 1):
        named = {str(Path(*path.parts[-depth:])): path for path in paths}
        if len(named) == len(paths):
            return named
    raise InputError("One file is named twice.")


def read_raw(
    name: str, source: Source, ids: pa.Array | None, kind: str | None, form: TableFormat
) -> Raw:
    """One source under its own ids."""
    source = _path_or_object(source)
    if isinstance(source, Path) and is_array_file(source):
        return read_array_file(source, ids, kind)
    if isinstance(source, Path | pd.DataFrame):
        table = read_table(source, names.OF_LISTS, form, ragged=True, name=name)
        raw = interpret(table, kind)
        return replace(raw, notes=(*table.notes, *raw.notes))
    if hasattr(source, "ndim") and hasattr(source, "dtype"):
        return read_matrix(source, ids, kind, name)
    raise InputError(f"{name} must be a path, a pandas data frame or a matrix, not {type(source)}.")


def read_row_ids(ids: Source | Sequence[Any]) -> pa.Array:
    """A sequence of ids, or a file or data frame that lists them in order."""
    ids = _path_or_object(ids)
    if not isinstance(ids, Path | pd.DataFrame):
        return ids_from(ids)
    if isinstance(ids, Path) and is_array_file(ids):
        return read_id_file(ids)
    # No option describes this file, so its errors must name none.
    with reworded(lambda message: re.sub(r"[^.]* --\w.*", _PLAIN_IDS, message)):
        table = read_table(ids, names.OF_ITEMS, spaced=False, name="The data frame of ids")
        column = 0 if len(table.columns) == 1 else table.find(*names.ITEM)
        if column is None:
            raise InputError(
                f"{table.name} has no column of ids. {table.describe_columns()}{_PLAIN_IDS}"
            )
        listed = table.ids(column)
        refuse_totals(table, listed)
    return listed.combine_chunks()


def gather_items(raws: Mapping[str, Raw], source: Source | None, form: ItemsFormat) -> Items:
    """All ids, sorted, with what the items' table says of them."""
    seen = [raw.ids for raw in raws.values()]
    if source is None:
        if form != ItemsFormat():
            raise InputError("An option about the items' table needs one. Give it with --items.")
        ids = _sorted_union(seen)
        return Items(ids, pd.DataFrame({"item": ids.to_pandas()}))
    source = _path_or_object(source)
    if not isinstance(source, Path | pd.DataFrame):
        raise InputError(f"The items must be a path or a pandas data frame, not {type(source)}.")
    with reworded(for_items):
        table, listed = read_item_table(source, form)
        items = describe_items(_sorted_union([*seen, *listed.chunks]), table, listed, form)
    for name, raw in raws.items():
        shared = pc.is_in(listed, raw.ids)
        if ROW_NUMBERS in raw.notes and not pc.all(shared).as_py():
            raise InputError(
                f"{name} holds no ids, and those of {table.name} are not its row numbers. Pass "
                "--ids with a file that lists the ids in the order of the rows."
            )
        if not pc.any(shared).as_py():
            examples = f" ({raw.ids[0].as_py()!r}, {listed[0].as_py()!r})" if len(listed) else ""
            raise InputError(f"{name} and {table.name} have no id in common{examples}.")
    return replace(items, notes=tuple(map(for_items, items.notes)))


def _sorted_union(ids: list[pa.Array]) -> pa.Array:
    union = pc.unique(pa.chunked_array(ids, pa.large_string()))
    check_limit("The input", len(union), MAX_ITEMS, "items")
    return union.sort()


def _path_or_object(source: Source) -> Source:
    return Path(source) if isinstance(source, str | os.PathLike) else source
