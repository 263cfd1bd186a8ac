"""A user's table, from CSV, TSV, Parquet, gzip or a data frame, with errors that name the line."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from recnav.errors import InputError, Option
from recnav.ids import as_text
from recnav.io.tables.delimited import MAX_CELLS, parse
from recnav.io.tables.header import HEADER, NO_HEADER, name_key
from recnav.io.tables.numbers import parse_numbers
from recnav.settings.inputs import TableFormat

TableSource: TypeAlias = Path | pd.DataFrame | pa.Table

MAX_BYTES = 4 << 30
_AS_FOUND = TableFormat()
_COMPRESSIONS = {b"\x1f\x8b": "gzip", b"BZh91AY": "bz2", b"\x28\xb5\x2f\xfd": "zstd"}
_NOT_TABLES = {
    b"PK\x03\x04": "an Excel workbook or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel workbook",
    b"\x93NUMPY": "a NumPy array",
}


@dataclass(frozen=True)
class Table:
    """Columns by position. Those of a text file are text; the others keep their types."""

    name: str
    names: list[str]
    """The columns' names, which are empty where there is no header."""
    columns: list[pa.ChunkedArray]
    lines: np.ndarray | None = None
    uneven: str | None = None
    decimal: str | None = None
    notes: tuple[str, ...] = ()
    is_bare: bool = False
    """Whether this is a text file whose first row was taken for data."""

    def __len__(self) -> int:
        return len(self.columns[0])

    @property
    def has_names(self) -> bool:
        return any(self.names)

    def head(self, rows: int) -> "Table":
        return replace(self, columns=[column[:rows] for column in self.columns])

    def find(self, *names: str) -> int | None:
        """The column with the first of these names that occurs, in any case and punctuation."""
        keys = [name_key(name) for name in self.names]
        for key in map(name_key, names):
            if keys.count(key) > 1:
                raise InputError(f"{self.name} has two columns named {key!r}. Rename one.")
            if key in keys:
                return keys.index(key)
        return None

    def require(self, *names: str) -> int:
        """As `find`, but a missing column is an error."""
        column = self.find(*names)
        if column is None:
            raise InputError(f"{self.name} has no column {names[0]!r}. {self.describe_columns()}")
        return column

    def describe_columns(self) -> str:
        if not self.has_names:
            return "Its first row holds no known column name."
        more = ", …" if len(self.names) > 12 else ""
        return f"Its columns are {', '.join(repr(name) for name in self.names[:12])}{more}."

    def require_even_rows(self, advice: str = "") -> None:
        if self.uneven:
            raise InputError(f"{self.name}, {self.uneven}. {advice}".rstrip())

    def error(self, row: int, complaint: str, column: int | None = None) -> InputError:
        """An error that names the file and the row's line."""
        place = f"row {row + 1}" if self.lines is None else f"line {self.lines[row]}"
        if column is not None:
            place += f", column {self.names[column] or column + 1!r}"
        if row == 0 and self.is_bare:
            complaint += f". If this line is a title, start it with #; if a header, pass {HEADER}"
        return InputError(f"{self.name}, {place}: {complaint}.")

    def text(self, column: int, *, required: bool = False) -> pa.ChunkedArray:
        """The column as trimmed text, with accents composed. An empty cell is ''."""
        try:
            text = as_text(self.columns[column])
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
            kind = self.columns[column].type
            raise self.error(0, f"expected text, found {kind}", column) from None
        if required and (row := pc.index(text, "").as_py()) >= 0:
            raise self.error(row, "the value is missing", column)
        return text

    def ids(self, column: int, *, required: bool = True) -> pa.ChunkedArray:
        """As `text`, but a line break, which means that a quote swallowed rows, is an error."""
        text = self.text(column, required=required)
        if (row := pc.index(pc.match_substring(text, "\n"), True).as_py()) >= 0:
            raise self.error(row, "the id runs over several lines. Is a quote left open?", column)
        return text

    def id_type(self, column: int) -> pa.DataType:
        """The type in which a column's ids were given."""
        kind = self.columns[column].type
        return kind.value_type if pa.types.is_dictionary(kind) else kind

    def numbers(self, column: int, *, required: bool = True) -> np.ndarray:
        """The column as finite floats. An empty cell is an error, or NaN if not `required`."""
        values = self.columns[column]
        if pa.types.is_integer(values.type) or pa.types.is_floating(values.type):
            numbers = values.cast(pa.float64(), safe=False).to_numpy()
        else:
            text = self.text(column)
            blanks = [""] if required else ["", "NA", "N/A", "n/a", "NULL", "null", "\\N", "-"]
            text = pc.if_else(pc.is_in(text, pa.array(blanks)), None, text)
            numbers = parse_numbers(
                text, self.decimal, lambda row, complaint: self.error(row, complaint, column)
            )
        bad = np.flatnonzero(~np.isfinite(numbers) if required else np.isinf(numbers))
        if len(bad):
            cell = values[bad[0]].as_py()
            complaint = (
                "the number is missing" if cell in ("", None) else f"{cell!r} is not a number"
            )
            raise self.error(bad[0], complaint, column)
        return numbers


def read_table(
    source: TableSource,
    known: Collection[str],
    form: TableFormat = _AS_FOUND,
    *,
    ragged: bool = False,
    spaced: bool = True,
    name: str = "The data frame",
) -> Table:
    """Read a table whose header, if it has one, holds some of the `known` column names.

    In a known name, `#` stands for any number. Rows of another length than the rest are an error,
    unless the table may be `ragged`. A table with a header and no rows is returned as such.
    Only in a table that may be `spaced` can spaces be found to separate the values.
    """
    renames = [part.partition("=") for part in form.columns.split(",")] if form.columns else []
    keys = {"#".join(map(name_key, name.split("#"))) for name in known}
    keys |= {name_key(old) for _, _, old in renames if old}
    if isinstance(source, pd.DataFrame):
        table = _from_frame(source, name)
    elif isinstance(source, pa.Table):
        table = _typed(name, source.column_names, source.columns)
    else:
        with reading(source):
            table = _from_file(source, keys, form, spaced)
    if not ragged:
        table.require_even_rows()
    return replace(table, names=_rename(table, renames), decimal=form.decimal)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a missing, unreadable or damaged file into a message."""
    try:
        yield
    except (OSError, pa.ArrowException) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{path} cannot be read: {reason}.") from None


def _from_file(path: Path, known: Collection[str], form: TableFormat, spaced: bool) -> Table:
    data = _read_bytes(path)
    if data.startswith(b"PAR1") and b"\0" in data[:1024]:
        return _from_parquet(data, str(path))
    for magic, kind in _NOT_TABLES.items():
        if data.startswith(magic):
            raise InputError(f"{path} is {kind}. Save the table as CSV, TSV or Parquet.")
    content = [data]
    del data
    rows = parse(content, str(path), known, form, spaced)
    names = rows.header or [""] * len(rows.columns)
    table = Table(
        str(path),
        names,
        rows.columns,
        rows.lines,
        rows.uneven,
        notes=rows.notes,
        is_bare=not rows.header,
    )
    if rows.header and len(table):
        _check_header(table, known, stated=bool(form.header))
    return table


def _read_bytes(path: Path) -> bytes:
    too_large = InputError(f"{path} is larger than the limit of {MAX_BYTES >> 30} GiB, unpacked.")
    if path.stat().st_size > MAX_BYTES:
        raise too_large
    data = path.read_bytes()
    for magic, compression in _COMPRESSIONS.items():
        if data.startswith(magic):
            blocks: list[bytes] = []
            with pa.input_stream(pa.py_buffer(data), compression) as stream:
                while block := stream.read(1 << 24):
                    blocks.append(block)
                    if len(blocks) << 24 > MAX_BYTES:
                        raise too_large
            return b"".join(blocks)
    return data


def _from_parquet(data: bytes, name: str) -> Table:
    import pyarrow.parquet

    file = pyarrow.parquet.ParquetFile(pa.BufferReader(data))
    if file.metadata.num_rows * file.metadata.num_columns > MAX_CELLS:
        raise InputError(f"{name} has more than the limit of {MAX_CELLS:,} cells.")
    table = file.read()
    if table.schema.pandas_metadata:  # which holds the index, and says which columns make it up
        return _from_frame(table.to_pandas(types_mapper=pd.ArrowDtype), name)
    return _typed(name, table.column_names, table.columns)


def _from_frame(frame: pd.DataFrame, name: str) -> Table:
    named = list(frame.items())
    if any(frame.index.names) or not isinstance(frame.index, pd.RangeIndex):
        levels = [frame.index.get_level_values(at) for at in range(frame.index.nlevels)]
        named[:0] = [(level.name or "", level) for level in levels if level.name not in frame]
    columns = []
    for _, values in named:
        try:
            columns.append(pa.chunked_array(pa.array(values, from_pandas=True)))
        except (pa.ArrowInvalid, pa.ArrowTypeError, OverflowError):  # objects of several types
            columns.append(pa.chunked_array(pa.array(values.astype("str"), from_pandas=True)))
    return _typed(name, [str(label) for label, _ in named], columns)


def _typed(name: str, names: list[str], columns: list[pa.ChunkedArray]) -> Table:
    if not columns:
        raise InputError(f"{name} is empty.")
    if names == [str(number) for number in range(len(names))]:
        names = [""] * len(names)
    return Table(name, names, columns)


def _check_header(table: Table, known: Collection[str], *, stated: bool) -> None:
    """Refuse a header that comes again, or whose names are also values of the table."""
    again = pc.equal(table.columns[0], table.names[0])
    for column, name in zip(table.columns[1:], table.names[1:], strict=True):
        again = pc.and_(again, pc.equal(column, name))
    if (row := pc.index(again, True).as_py()) >= 0:
        raise table.error(row, "the header comes again. Remove this line")
    names = [name for name in table.names if name and not name.isdigit()]
    if stated or len(names) < 2 or sum(name_key(name) in known for name in names) > 1:
        return
    for column in table.columns[:2]:
        if (row := pc.index(pc.is_in(column, pa.array(names)), True).as_py()) >= 0:
            raise table.error(
                row,
                f"{column[row].as_py()!r} is also in the first row, which may be a header or data. "
                f"Say which with {HEADER} or {NO_HEADER}",
            )


def _rename(table: Table, renames: list[tuple[str, str, str]]) -> list[str]:
    """The names after the user's `columns`: `new=old` pairs, or new names in order."""
    names = list(table.names)
    if len(renames) > len(names):
        raise InputError(
            f"{Option('columns')} names {len(renames)} columns, but {table.name} has {len(names)}."
        )
    places = [table.require(old) if old else at for at, (_, _, old) in enumerate(renames)]
    taken = {name_key(new) for new, _, _ in renames}
    names = [f"{name} (unused)" if name and name_key(name) in taken else name for name in names]
    for place, (new, _, _) in zip(places, renames, strict=True):
        names[place] = new.strip()
    return names
