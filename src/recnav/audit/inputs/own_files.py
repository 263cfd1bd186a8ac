"""The files of a user's own dataset, read as an audit reads them."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd
import pyarrow.compute as pc
from scipy import sparse

from recnav.audit.inputs import names
from recnav.audit.inputs.items import read_item_table
from recnav.audit.inputs.kinds import interaction_columns
from recnav.audit.inputs.load import read_raw, read_row_ids
from recnav.audit.inputs.matrices import ROW_NUMBERS
from recnav.audit.inputs.raw import Raw, RawMatrix
from recnav.audit.inputs.vectors import ratings_of
from recnav.catalogs.ratings import Ratings
from recnav.errors import InputError
from recnav.files.tables import read_table
from recnav.settings.inputs import ItemsFormat
from recnav.settings.own_datasets import OwnFile, OwnLists, OwnMatrix


def require_shared_ids(raws: Mapping[str, Raw]) -> None:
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
                "Give them with --ids."
            )


def read_own_ratings(file: OwnFile) -> Ratings:
    """Ratings, or orders or views that count 1 each."""
    table = read_table(Path(file.path), names.OF_LISTS, file)
    if not len(table):
        raise InputError(f"{file.path} has a header and no rows.")
    return ratings_of(table, *interaction_columns(table))


def read_own_texts(file: OwnFile) -> pd.DataFrame:
    """The columns `item` and `prose`, and `title` if the table has one."""
    form = ItemsFormat(**file.model_dump(exclude={"path"}))
    table, ids = read_item_table(Path(file.path), form)
    columns = {"item": ids, "prose": table.text(table.require(*names.TEXT))}
    if (title := table.find(*names.TITLE)) is not None:
        columns["title"] = table.text(title)
    texts = pd.DataFrame({name: column.to_pandas() for name, column in columns.items()})
    return texts.drop_duplicates("item")


def read_own_embeddings(file: OwnMatrix) -> RawMatrix:
    """Dense vectors."""
    raw = _read(file, "embeddings")
    if not isinstance(raw, RawMatrix) or sparse.issparse(raw.matrix):
        raise InputError(f"{file.path} is sparse. Give such data as `ratings` or as `lists`.")
    return raw


def read_own_lists(file: OwnLists) -> Raw:
    """Finished lists, or the similarities to rank them by."""
    raw = _read(file, file.kind)
    if isinstance(raw, RawMatrix) and not raw.is_pairs:
        raise InputError(f"{file.path} holds {raw.read_as}. Give it as `ratings` or `embeddings`.")
    return raw


def _read(file: OwnMatrix, kind: str | None) -> Raw:
    return read_raw(file.path, file.path, read_row_ids(file.ids) if file.ids else None, kind, file)
