"""Delimited text as columns of text, with the line that each row came from."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from recnav.errors import InputError, Option
from recnav.ids import trimmed
from recnav.io.spreadsheet import unguard
from recnav.io.tables.dialect import SAMPLE_BYTES, Dialect, find_dialect
from recnav.io.tables.files import check_shape
from recnav.io.tables.first_row import settle_first_row
from recnav.io.tables.header import count_comments, find_header, first_under_title
from recnav.io.tables.table import Table, is_among
from recnav.settings.inputs import TableFormat

_BLOCK_BYTES = 1 << 24
_UNIT_SEPARATOR = "\x1f"
_TEXT_AFTER_QUOTE = re.compile(rb'(?<![^\t\n])"[^"\t\n]+" *[^"\s]')
_QUOTED_WORD = re.compile(rb'(?<![^\t\n])"([^"\s]*[^"\s\d][^"\t\n]*)"(?![^\t\n])')
_QUOTES = [
    ("Quotes enclose values", Option("quotes", True)),
    ("Quotes are a part of the text", Option("quotes", False)),
]


def parse(
    content: list[bytes], name: str, known: Collection[str], form: TableFormat, spaced: bool
) -> Table:
    """Split UTF-8 text into rows. It is taken out of the list, so that it can be freed.

    Empty rows are left out, cells are trimmed, and those that a row lacks are empty.
    """
    # The last, empty line shows whether every quote was closed.
    data = _unwrapped(content.pop()) + b"\n\n"
    top = list(_head(data))
    comments = top[: count_comments([line for _, line in top], known)] if top else []
    head = dict(top[len(comments) :])
    if not head:
        raise InputError(f"{name} is empty{', but for comments' * bool(comments)}.")
    header_line = find_header(head, known, form.header, name, spaced)
    first = header_line or first_under_title(head)
    data = data.split(b"\n", first - 1)[-1]
    if header_line and (mark := re.match(rb"[#%]+ +", data)):
        data, head[first] = data[mark.end() :], head[first][mark.end() :]
    sample = [line for number, line in head.items() if number >= first]
    dialect = find_dialect(sample, data, name, form.separator, spaced)
    # Many programs write TSV without quoting. Text after a closing quote gives them away.
    is_literal = dialect == Dialect("\t") and b'"' in data and _TEXT_AFTER_QUOTE.search(data)
    dialect = replace(dialect, quotes=not is_literal if form.quotes is None else form.quotes)
    data, dialect = _tidy(data, dialect)

    widths = [len(_split(line, dialect)) for _, line in _head(data)]
    width = widths[0] if header_line else Counter(widths).most_common(1)[0][0]
    line_count = data.count(b"\n")
    check_shape(name, line_count - 2, width)
    columns, counts = _read(data, dialect, width, name)
    lines = np.arange(first, first + len(columns[0]), dtype=np.int32)
    if len(lines) != line_count:
        breaks = reduce(pc.add, (pc.count_substring(column, "\n") for column in columns))
        lines[1:] += np.cumsum(breaks.to_numpy()[:-1], dtype=np.int32)
    table = Table(name, [""] * len(columns), columns, lines, "line", is_bare=not header_line)
    table = replace(table, file_format=dialect.separator.replace(_UNIT_SEPARATOR, "::"))
    if any(column[-1].as_py() for column in columns):
        raise table.error(len(lines) - 1, "a quote opens here and never closes")
    if form.quotes is None and dialect.quotes and b'"' in data:
        _check_quotes(table, data, dialect, width)
    if form.quotes is not False and b"#" in data and b"\n# " in data:
        is_comment = pc.match_substring_regex(columns[0][1:], "^#( |$)")
        if (row := pc.index(is_comment, True).as_py()) >= 0:
            raise table.error(row + 1, "comments may stand only above the table. Remove this one")
    del data, columns

    table = table.noting("Comments above the table", len(comments))
    table = table.noting(f"Lines of a title above line {first}", sum(at < first for at in head))
    table = replace(table, comments="\n".join(line for _, line in comments))
    return settle_first_row(_cleaned(table, counts, width), known, form.header)


def _cleaned(table: Table, counts: dict[int, int], width: int) -> Table:
    """The filled rows under the header. `counts` are the lengths of those not `width` long."""
    columns = [trimmed(column) for column in table.columns]
    columns, guarded = map(list, zip(*map(unguard, columns), strict=True))
    table = table.noting("Apostrophes taken off the start of formula-like text", sum(guarded))
    filled = reduce(pc.or_, (pc.not_equal(column, "") for column in columns)).to_numpy().copy()
    names = ["" if table.is_bare else column[0].as_py() for column in columns]
    filled[0] &= table.is_bare
    while width > 1 and not pc.any(pc.not_equal(columns[width - 1], "")).as_py():
        width -= 1  # a separator at the end of each row
    odd = {row: count for row, count in counts.items() if filled[row] and count != width}
    if odd:
        row = max(odd, key=lambda row: (odd[row] > width, -odd[row] * (not table.is_bare)))
        uneven = (
            f"line {table.lines_of(np.array(row))}: {odd[row]} value{'s' * (odd[row] > 1)} where "
            f"{'other rows have' if table.is_bare else 'the header has'} {width}"
        )
        complete = 0 if table.is_bare or odd[row] > width else odd[row]
        table = replace(table, uneven=uneven, complete=complete)
    if max(counts.values(), default=0) <= width:
        columns, names = columns[:width], names[:width]
    rows = np.flatnonzero(filled)
    if len(rows) and rows[-1] - rows[0] == len(rows) - 1:
        columns = [column.slice(rows[0], len(rows)) for column in columns]
    else:
        columns = [column.filter(pa.array(filled)) for column in columns]
    return replace(table, names=names, columns=columns, lines=table.lines_of(rows))


def _check_quotes(table: Table, data: bytes, dialect: Dialect, width: int) -> None:
    """Ask about quotes that swallow whole rows, or that merge two ids of a TSV file."""
    for column in table.columns if width > 1 and len(table) != data.count(b"\n") else []:
        # Swallowed rows bring their separators along. In prose, a space follows a comma.
        marks = pc.count_substring(column, dialect.separator).to_numpy()
        spaced = pc.count_substring(column, f"{dialect.separator} ").to_numpy()
        breaks = pc.count_substring(column, "\n").to_numpy()
        last = pc.count_substring(column, f"{dialect.separator}\n").to_numpy()
        swallowing = np.flatnonzero(
            (marks - spaced > last) & (marks - spaced == breaks * (width - 1))
        )
        if len(swallowing):
            line = table.lines_of(swallowing)[0]
            doubt = f"a quote in line {line} runs over several lines that look like rows"
            raise table.question(doubt, _QUOTES)
    if dialect.separator == "\t" and data.count(b'"') < 2 * len(table) - 4:
        quoted = [cell.decode() for cell in _QUOTED_WORD.findall(data)]
        if sum(is_among(column, quoted).sum() for column in table.columns) > len(quoted):
            raise table.question("a value stands both with and without quotes", _QUOTES)


def _unwrapped(data: bytes) -> bytes:
    """Without Excel's `sep=` line or Markdown's fence and rule. The lines keep their numbers."""
    if opening := re.match(rb'(?:"?sep=.|```).*', data):
        data = data[opening.end() :].rstrip().removesuffix(b"```")
    if rule := re.search(rb"(?m)^[ |:]*---[- :]*[|+][- |:+]*$", data[:SAMPLE_BYTES]):
        data = data[: rule.start()] + data[rule.end() :]
    return data


def _head(data: bytes) -> Iterator[tuple[int, str]]:
    """The first lines that are not empty, with their numbers."""
    start = number = size = count = 0
    while (size < SAMPLE_BYTES or count < 3) and (end := data.find(b"\n", start)) >= 0:
        line = data[start : min(end, start + _BLOCK_BYTES)].decode(errors="ignore")
        start, number = end + 1, number + 1
        if line.strip(" \t,;"):
            if not line.startswith(("# ", "% ")):
                size, count = size + len(line), count + 1
            yield number, line


def _tidy(data: bytes, dialect: Dialect) -> tuple[bytes, Dialect]:
    """Rewrite what Arrow does not parse (runs of spaces, `::`), and keep the line numbers."""
    if dialect.separator == "::":
        return data.replace(b"::", _UNIT_SEPARATOR.encode()), Dialect(_UNIT_SEPARATOR, quotes=False)
    if dialect.separator == " ":
        codes = np.frombuffer(data.replace(b"\t", b" "), np.uint8)
        blank = codes == ord(" ")
        blank[1:] &= blank[:-1] | (codes[:-1] == ord("\n"))
        data = codes[~blank].tobytes().replace(b" \n", b"\n")
    separator = dialect.separator.encode()
    if not dialect.quotes or b'"' not in data or separator + b' "' not in data:
        return data, dialect
    inside = rb'[^"\\]++|""|\\.' if dialect.escape else rb'[^"]++|""'
    quoted = rb'(?<![^\n%b]) *("(?:%b)*+")' % (re.escape(separator), inside)
    return re.sub(quoted, rb"\1", data), dialect


def _split(text: str, dialect: Dialect) -> list[str]:
    if '"' not in text or not dialect.quotes:
        return text.split(dialect.separator)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    return next(csv.reader([text], delimiter=dialect.separator, escapechar=dialect.escape))


def _read(
    data: bytes, dialect: Dialect, width: int, name: str
) -> tuple[list[pa.ChunkedArray], dict[int, int]]:
    """One row for each record, empty ones too, and the cell count of those not `width` wide."""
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
                quote_char=dialect.quotes and '"',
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
    check_shape(name, total, widest)
    is_odd = np.zeros(total, bool)
    is_odd[list(odd)] = True
    order = np.where(is_odd, len(table) + np.cumsum(is_odd), np.cumsum(~is_odd)) - 1
    columns = []
    for index in range(widest):
        even = table.column(index).chunks if index < width else [pa.repeat("", len(table))]
        rest = pa.array([row[index] if index < len(row) else "" for row in rows], pa.string())
        columns.append(pa.chunked_array([*even, rest]).take(order))
    return columns, dict(zip(odd, map(len, rows), strict=True))
