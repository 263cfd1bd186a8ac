"""From a file, a folder or a data frame to the table that the user means."""

import operator
import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from recnav.errors import InputError, Option
from recnav.io.tables import formats
from recnav.io.tables.delimited import parse
from recnav.io.tables.dialect import to_utf8
from recnav.io.tables.files import MAX_CELLS, STANDARD_INPUT, format_of, read_bytes, reading
from recnav.io.tables.header import name_key
from recnav.io.tables.table import UNUSED, Table, is_among
from recnav.settings.inputs import TableFormat

TableSource: TypeAlias = Path | pd.DataFrame | pa.Table

_AS_FOUND = TableFormat()
_COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_WORD2VEC = re.compile(rb"(\d+) (\d+) *\n(?=\S+((?: -?\d\S*){2,}) *\n)")


def read_table(
    source: TableSource,
    known: Collection[str],
    form: TableFormat = _AS_FOUND,
    *,
    ragged: bool = False,
    spaced: bool = True,
    name: str = "The data frame",
    most_rows: int = MAX_CELLS // 2,
) -> Table:
    """Read a table whose header, if it has one, holds some of the `known` column names.

    In a known name, `#` stands for any number. Rows of another length than the rest are an error,
    unless the table may be `ragged`. A table with a header and no rows is returned as such.
    Only in a table that may be `spaced` can spaces be found to separate the values.
    """
    keys = {"#".join(map(name_key, name.split("#"))) for name in known}
    keys |= {name_key(old) for old in re.findall(r"=([^,]+)", form.columns or "")}
    if isinstance(source, Path):
        name = "standard input" if source == STANDARD_INPUT else str(source)
    with reading(name):
        if isinstance(source, Path):
            source = _open(source, name, keys, form, spaced, most_rows)
        table = source if isinstance(source, Table) else formats.from_frame(source, name, keys)
    if table.uneven and not ragged:
        raise InputError(f"{name}, {table.uneven}.")
    named = renamed(replace(table, form=form, given_names=tuple(table.names)), form.columns)
    return _filtered(named, table, form.where) if form.where else named


def _open(
    path: Path, name: str, known: set[str], form: TableFormat, spaced: bool, most_rows: int
) -> Table | pd.DataFrame | pa.Table:
    if path != STANDARD_INPUT and path.is_dir():
        return formats.read_parquet(path, name, most_rows)
    data, notes = read_bytes(path, name, most_rows), tuple[str, ...]()
    if (found := format_of(data)) in (None, "JSON"):
        data, notes = to_utf8(data, name, form.encoding)
        found = format_of(data)
    if found == "Parquet":
        return formats.read_parquet(data, name, most_rows)
    if found == "JSON":
        frame, found = formats.read_json(data, name, known)
        return replace(formats.from_frame(frame, name, known), notes=notes, file_format=found)
    if found == "GraphML":
        return replace(
            formats.from_frame(formats.read_graphml(data), name, known), file_format=found
        )
    if found == "a workbook":
        data, notes = formats.read_workbook(data, name, form.sheet)
        form = form.model_copy(update={"separator": ",", "quotes": True})
    elif found:
        raise InputError(f"{name} is {found}. Save the table as CSV or Parquet.")
    elif (
        (size := _WORD2VEC.match(data)) and b"." in size[3] and size[3].count(b" ") == int(size[2])
    ):
        data = b"\n" + data[size.end() :]
        form = TableFormat(header=False, separator="space", quotes=False)
        if (rows := data.rstrip().count(b"\n")) != int(size[1]):
            raise InputError(f"{name} is word2vec with {rows:,} of {int(size[1]):,} vectors.")
    content = [data]
    del data
    table = parse(content, name, known, form, spaced)
    return replace(table, notes=(*notes, *table.notes), file_format=found or table.file_format)


def renamed(table: Table, columns: str | None) -> Table:
    """With the user's names: `new=old` pairs, or new names in order. `ignore` hides a column."""
    pairs = [part.partition("=")[::2] for part in columns.split(",")] if columns else []
    if len(pairs) > len(table.names) + sum(bool(old) for _, old in pairs):
        raise InputError(
            f"{Option('columns')} names {len(pairs)} columns, but {table.name} has "
            f"{len(table.names)}."
        )
    new_names: dict[int, str] = {}
    for at, (new, old) in enumerate(pairs):
        # Advice that adds to this option calls a column by the name that it got here.
        own = (place for place, name in new_names.items() if name_key(name) == name_key(old))
        if old and (place := table.find(old)) is None:
            place = next(own, None)
        new_names[(table.require(old) if place is None else place) if old else at] = new.strip()
    taken = set(map(name_key, new_names.values()))
    names = [name + UNUSED * bool(name and name_key(name) in taken) for name in table.names]
    for place, new in new_names.items():
        names[place] = f"{table.names[place] or place + 1}{UNUSED}" if new == "ignore" else new
    return replace(table, names=names, stated=frozenset(new_names))


def _filtered(table: Table, original: Table, where: str) -> Table:
    """The rows that meet all conditions. Text is compared without letter case."""
    keep = np.ones(len(table), bool)
    for condition in re.split(r",(?=[^,]*[=<>])", where):
        found = re.fullmatch(r"([^=<>!]+)(!=|[<>]=?|==?)\s*(.*?)\s*", condition)
        if not found or (found[2] in _COMPARISONS and not re.fullmatch(r"-?[\d.]+", found[3])):
            raise InputError(
                f"{Option('where')} reads like type=link, type!=ad or clicks>10, not {condition!r}."
            )
        name, sign, value = found.groups()
        column = table.require(name) if original.find(name) is None else original.require(name)
        if sign in _COMPARISONS:
            keep &= _COMPARISONS[sign](table.numbers(column, required=False), float(value))
        else:
            values = {value.lower(), *value.lower().split("|")}
            keep &= is_among(pc.utf8_lower(table.text(column)), values) != (sign == "!=")
    if not keep.any():
        raise table.question(f"no row meets {where}", [])
    return table.take(np.flatnonzero(keep)).noting(f"Rows left out by {where}", int((~keep).sum()))
