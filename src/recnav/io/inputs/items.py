"""A user's table of items."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from recnav.catalog import Catalog, ItemTable
from recnav.errors import InputError, Option, about_table
from recnav.io.inputs import names
from recnav.io.inputs.links import is_nested
from recnav.io.inputs.raw import MAX_ITEMS, check_limit, encode, refuse_totals
from recnav.io.tables.header import name_key
from recnav.io.tables.table import Table, TableSource, read_table
from recnav.settings.inputs import ItemsFormat

_NO_VALUE = ["", "0", "NA", "N/A", "n/a", "NULL", "null", "nan", "NaN", "\\N", "-", "?", "unknown"]
_YEAR = r"(?:^|\D)(?P<year>[12]\d{3})(?:\D|$)"
_YEAR_IN_TITLE = r"\((?P<year>[12]\d{3})\)$"


def read_item_table(
    source: TableSource, form: ItemsFormat, name: str = "The items' data frame"
) -> tuple[Table, pa.ChunkedArray]:
    """The table, and the id of each row."""
    known = [*names.OF_ITEMS, *filter(None, [form.cluster, form.weight])]
    table = read_table(source, known, form, name=name)
    check_limit(table.name, len(table), MAX_ITEMS, "items")
    column = 0 if len(table.columns) == 1 else table.find(*names.ITEM)
    if column is None:
        raise InputError(
            f"{table.name} has no column of ids. {table.describe_columns()} Name them in order, as "
            f"in {Option('columns', 'item,title,genres')}, or name one, as in "
            f"{Option('columns', 'item=Code')}."
        )
    ids = table.ids(column)
    refuse_totals(table, ids)
    _refuse_contradictions(table, ids)
    return table, ids


def describe_items(
    catalog: Catalog, table: Table, listed: pa.ChunkedArray, form: ItemsFormat
) -> Catalog:
    """Give the catalogue's items what the table says of those that it has `listed`."""
    ids, frame = catalog.ids, catalog.items.copy()
    rows = pc.index_in(ids, listed.combine_chunks())
    title, year, genres = (table.find(*known) for known in (names.TITLE, names.YEAR, names.GENRES))
    cluster = table.require(form.cluster) if form.cluster else table.find(*names.CLUSTER)
    weight = table.require(form.weight) if form.weight else table.find(*names.WEIGHT)
    if title is not None:
        frame["title"] = _spread(table.text(title), rows)
    if year is not None:
        frame["year"] = _years(table, year).take(rows).to_pandas().astype("Int64")
    elif title is not None:
        years = _extract_years(table.text(title), _YEAR_IN_TITLE)
        if 2 * years.null_count < len(years):
            frame["year"] = years.take(rows).to_pandas().astype("Int64")
    if genres is not None:
        frame["genres"] = _genres(table, genres, rows)
    if cluster is not None:
        frame["cluster"] = _spread(table.text(cluster), rows).replace("", None)
    if weight is not None:
        frame["weight"] = pa.array(_weights(table, weight)).take(rows).fill_null(0).to_numpy()
    notes = list(table.notes)
    if rows.null_count:
        example = ids.filter(rows.is_null())[0].as_py()
        notes.append(f"Items that it does not list: {rows.null_count:,}, such as {example!r}.")
    notes += _lost_zeros(ids, rows)
    weight_name = None if weight is None else table.names[weight]
    origin = ItemTable(
        Path(table.name).name,
        len(table),
        weight_name,
        tuple(about_table(note, "items") for note in notes),
        lambda name: _spread(table.text(table.require(name)), rows),
    )
    return Catalog(ids, frame, item_table=origin)


def _spread(text: pa.ChunkedArray, rows: pa.Array) -> pd.Series:
    return text.take(rows).fill_null("").to_pandas()


def _refuse_contradictions(table: Table, ids: pa.ChunkedArray) -> None:
    """An item may have several rows only if they agree."""
    distinct, (codes,) = encode(ids)
    if len(distinct) == len(codes):
        return
    first = np.unique(codes, return_index=True)[1][codes]
    for column, name in enumerate(table.names):
        text = _joined(table, column)
        if name and (row := pc.index(pc.equal(text, text.take(first)), False).as_py()) >= 0:
            raise table.error(row, f"{ids[row].as_py()!r} has a different row already", column)


def _joined(table: Table, column: int) -> pa.ChunkedArray:
    values = table.columns[column]
    if not is_nested(values):
        return table.text(column)
    return pc.binary_join(values.cast(pa.list_(pa.string())), "|").fill_null("")


def _extract_years(text: pa.ChunkedArray, pattern: str) -> pa.ChunkedArray:
    return pc.struct_field(pc.extract_regex(text, pattern), "year").cast(pa.int64())


def _years(table: Table, column: int) -> pa.ChunkedArray:
    """Years, or the years of dates however spelt."""
    text = table.text(column)
    years = _extract_years(text, _YEAR)
    unread = pc.and_not(years.is_null(), pc.is_in(text, pa.array(_NO_VALUE)))
    if (row := pc.index(unread, True).as_py()) >= 0:
        raise table.error(row, f"{text[row].as_py()!r} holds no year of four digits", column)
    return years


def _genres(table: Table, column: int, rows: pa.Array) -> pd.Series:
    """Lists such as `Drama|War` or `Drama, War`. A category may hold commas of its own."""
    codes, cells = pd.factorize(_spread(_joined(table, column), rows))
    marks = "|;" if name_key(table.names[column]) == "category" else "|;,"
    mark = next((mark for mark in marks if cells.str.contains(mark, regex=False).any()), "|")
    lists = np.empty(len(cells), object)
    for place, cell in enumerate(cells.tolist()):
        parts = (re.sub(r"""^[\s\["']+|[\s\]"']+$""", "", part) for part in cell.split(mark))
        lists[place] = sorted(set(parts) - {"", "(no genres listed)"})
    return pd.Series(lists[codes])


def _weights(table: Table, column: int) -> np.ndarray:
    weights = np.nan_to_num(table.numbers(column, required=False))
    if len(negative := np.flatnonzero(weights < 0)):
        raise table.error(negative[0], "a weight cannot be negative", column)
    return weights


def _lost_zeros(ids: pa.Array, rows: pa.Array) -> list[str]:
    """A warning if a spreadsheet seems to have turned `007` into `7` in one of the files."""
    if not rows.null_count:
        return []
    bare = pc.utf8_ltrim(ids, "0")
    twins = ids.filter(rows.is_null()).filter(
        pc.is_in(bare.filter(rows.is_null()), bare.filter(rows.is_valid()))
    )
    if not len(twins):
        return []
    return [
        f"Ids that differ from a listed one only by leading zeros: {len(twins):,}, such as "
        f"{twins[0].as_py()!r}. They count as other items. Did a spreadsheet drop the zeros?"
    ]
