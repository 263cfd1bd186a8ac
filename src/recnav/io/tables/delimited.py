"""Delimited text as columns of text, with the line that each row came from."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from recnav.errors import InputError, Option
from recnav.ids import trimmed
from recnav.io.spreadsheet import unguard
from recnav.io.tables.dialect import SAMPLE_BYTES, Dialect, find_dialect, find_encoding, to_utf8
from recnav.io.tables.header import find_header
from recnav.settings.inputs import TableFormat

MAX_COLUMNS = 10_000
MAX_CELLS = 500_000_000
_BLOCK_BYTES = 1 << 24
_UNIT_SEPARATOR = "\x1f"


@dataclass(frozen=True)
class Rows:
    """The non-empty rows under the header. Cells are trimmed, and those a row lacks are empty."""

    header: list[str] | None
    columns: list[pa.ChunkedArray]
    lines: np.ndarray
    uneven: str | None
    """What is wrong with the first row that is longer or shorter than the others."""
    notes: tuple[str, ...]


def parse(
    content: list[bytes], name: str, known: Collection[str], form: TableFormat, spaced: bool
) -> Rows:
    """Split a file's bytes into rows. They are taken out of the list, so that they can be freed."""
    data, notes = content.pop(), []
    encoding = form.encoding or find_encoding(data)
    if encoding and not form.encoding and not encoding.lower().startswith(("ascii", "utf")):
        notes.append(f"Read as {encoding}. If letters look wrong, pass {Option('encoding')}.")
    # The last, empty line shows whether every quote was closed.
    data = _unwrapped(to_utf8(data, name, encoding)) + b"\n\n"
    head = dict(_head(data))
    if not head:
        raise InputError(f"{name} is empty.")
    header_line = find_header(head, known, form.header, name, spaced)
    first = header_line or min(head)
    if first > min(head):
        notes.append(f"Took line {first} for the header, and the lines above it for a title.")
    sample = [line for number, line in head.items() if number >= first]
    dialect = find_dialect(sample, data, name, form.separator, spaced)
    data, dialect = _tidy(data.split(b"\n", first - 1)[-1], dialect)

    widths = [len(_split(line, dialect)) for _, line in _head(data)]
    width = widths[0] if header_line else Counter(widths).most_common(1)[0][0]
    columns, counts = _read(data, dialect, width, name)
    lines = np.arange(first, first + len(columns[0]), dtype=np.int32)
    line_count = data.count(b"\n")
    del data
    if len(lines) != line_count:
        breaks = reduce(pc.add, (pc.count_substring(column, "\n") for column in columns))
        lines[1:] += np.cumsum(breaks.to_numpy()[:-1], dtype=np.int32)
    if any(column[-1].as_py() for column in columns):
        raise InputError(f"{name}, line {lines[-1]}: a quote opens here and never closes.")

    columns = [unguard(trimmed(column)) for column in columns]
    filled = reduce(pc.or_, (pc.not_equal(column, "") for column in columns)).to_numpy().copy()
    header = None
    if header_line:
        header = [column[0].as_py() for column in columns]
        filled[0] = False
    while width > 1 and not pc.any(pc.not_equal(columns[width - 1], "")).as_py():
        width -= 1  # a separator at the end of each row
    uneven = next(
        (
            f"line {lines[row]}: {count} {'value' if count == 1 else 'values'} where "
            f"{'the header has' if header else 'other rows have'} {width}"
            for row, count in counts.items()
            if filled[row] and count != width
        ),
        None,
    )
    if len(columns) > width and max(counts.values(), default=0) <= width:
        columns, header = columns[:width], header and header[:width]
    rows = np.flatnonzero(filled)
    if len(rows) and rows[-1] - rows[0] == len(rows) - 1:
        columns = [column.slice(rows[0], len(rows)) for column in columns]
    else:
        columns = [column.filter(pa.array(filled)) for column in columns]
    return Rows(header, columns, lines[rows], uneven, tuple(notes))


def _unwrapped(data: bytes) -> bytes:
    """Without Excel's `sep=` line or a Markdown fence. The lines keep their numbers."""
    if opening := re.match(rb'(?:"?sep=.|```).*', data):
        data = data[opening.end() :].rstrip().removesuffix(b"```")
    return data


def _head(data: bytes) -> Iterator[tuple[int, str]]:
    """The first lines that are neither empty nor comments, with their numbers."""
    start = number = size = count = 0
    while (size < SAMPLE_BYTES or count < 3) and (end := data.find(b"\n", start)) >= 0:
        line = data[start:end].decode()
        start, number = end + 1, number + 1
        if line.strip(" \t,;") and not line.startswith("#"):
            size, count = size + len(line), count + 1
            yield number, line


def _tidy(data: bytes, dialect: Dialect) -> tuple[bytes, Dialect]:
    """Rewrite what Arrow does not parse (comments, padding, `::`), and keep the line numbers."""
    if dialect.separator == "::":
        data = data.replace(b"::", _UNIT_SEPARATOR.encode())
        dialect = Dialect(_UNIT_SEPARATOR)
    elif dialect.separator == " ":
        codes = np.frombuffer(data.replace(b"\t", b" "), np.uint8)
        blank = codes == ord(" ")
        blank[1:] &= blank[:-1] | (codes[:-1] == ord("\n"))
        data = codes[~blank].tobytes().replace(b" \n", b"\n")
    separator = dialect.separator.encode()
    if b"\n#" not in data and separator + b' "' not in data:
        return data, dialect
    if b'"' not in data:
        return re.sub(rb"\n#.*", b"\n", data), dialect
    inside = rb'[^"\\]++|""|\\.' if dialect.escape else rb'[^"]++|""'
    quoted = rb'(?<![^\n%b]) *("(?:%b)*+")' % (re.escape(separator), inside)
    return re.sub(quoted + rb"|(?m:^#.*)", rb"\1", data), dialect


def _split(text: str, dialect: Dialect) -> list[str]:
    if '"' not in text:
        return text.split(dialect.separator)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    return next(csv.reader([text], delimiter=dialect.separator, escapechar=dialect.escape))


def _read(
    data: bytes, dialect: Dialect, width: int, name: str
) -> tuple[list[pa.ChunkedArray], dict[int, int]]:
    """One row for each record, empty ones too, and the cell count of those not `width` wide."""
    _check_size(name, 1, width)
    odd: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        odd[row.number - 1] = row.text
        return "skip"

    names = [str(column) for column in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            # Arrow numbers the rows only when it reads them in one thread.
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=_BLOCK_BYTES),
            pyarrow.csv.ParseOptions(
                delimiter=dialect.separator,
                quote_char=False if dialect.separator == _UNIT_SEPARATOR else '"',
                escape_char=dialect.escape or False,
                newlines_in_values=b'"' in data,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid:
        raise InputError(
            f"{name} has a row of more than {_BLOCK_BYTES >> 20} MiB. Is a quote left open?"
        ) from None
    if not odd:
        return table.columns, {}

    rows = [_split(text, dialect) for text in odd.values()]
    for row in rows:
        while len(row) > width and not row[-1].strip():
            row.pop()
    total, widest = len(table) + len(rows), max(width, *map(len, rows))
    _check_size(name, total, widest)
    is_odd = np.zeros(total, bool)
    is_odd[list(odd)] = True
    order = np.where(is_odd, len(table) + np.cumsum(is_odd), np.cumsum(~is_odd)) - 1
    columns = []
    for index in range(widest):
        even = table.column(index).chunks if index < width else [pa.repeat("", len(table))]
        rest = pa.array([row[index] if index < len(row) else "" for row in rows], pa.string())
        columns.append(pa.chunked_array([*even, rest]).take(order))
    return columns, dict(zip(odd, map(len, rows), strict=True))


def _check_size(name: str, rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise InputError(
            f"{name} has a row of {columns:,} values. The limits are {MAX_COLUMNS:,} columns and "
            f"{MAX_CELLS:,} cells."
        )
