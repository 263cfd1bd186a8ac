"""CSV that a spreadsheet opens without running any of it."""

import re
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from recnav.io.atomic import atomic_path

# Text that already starts with apostrophes gets one more, so that `unguard` is an exact inverse.
_FORMULA = r"'*[=+\-@\t\r]"
_EXECUTABLE = r"(?s)^[=+\-@].*(?:[\pL\d]\s*\(|\|.*!|['\]].*[!#])"
_NEGATIVE_NUMBER = r"^-\d+(\.\d+)?$"
# Spreadsheets in many locales split at semicolons, and a leading # would start a comment.
_NEEDS_QUOTES = r'[",;\t\r\n]|^[#\s]|\s$'
_ROWS_AT_ONCE = 500_000


def write_csv(
    frame: pd.DataFrame,
    path: Path,
    *,
    excel: bool = False,
    exact: bool = False,
    separator: str = ",",
    header: bool = True,
) -> None:
    """Write UTF-8 CSV, whole or not at all, without the index.

    Text that a spreadsheet would take for a formula gets a leading apostrophe, which `read_table`
    takes off again. Numbers, and ids such as `-5`, stay as they are. Missing values are empty, and
    lists are joined with `|`. Only for `excel` is there a byte-order mark: Excel garbles accents
    without one, and the `csv` module takes it for a part of the first column's name.

    A table for a program can be `exact`, with no apostrophes. See `first_executable` before that.
    """
    names = _cells(pa.array([str(name) for name in frame.columns], pa.string()))
    with atomic_path(path) as draft, draft.open("wb") as file:
        first = (separator.join(names.to_pylist()) + "\n") * header
        file.write(first.encode("utf-8-sig" if excel else "utf-8"))
        for start in range(0, len(frame), _ROWS_AT_ONCE):
            rows = frame.iloc[start : start + _ROWS_AT_ONCE]
            columns = [_cells(_to_arrow(column), exact, separator) for _, column in rows.items()]
            lines = pc.binary_join_element_wise(*columns, _text(separator), null_handling="replace")
            text = pc.binary_join(
                pa.LargeListArray.from_arrays([0, len(lines)], lines), _text("\n")
            )
            file.write(text[0].as_buffer())
            file.write(b"\n")


def unguard(text: pa.ChunkedArray) -> tuple[pa.ChunkedArray, int]:
    """Take off the apostrophe that `write_csv` puts before a formula, and count how often."""
    if not pc.any(pc.starts_with(text, "'")).as_py():
        return text, 0
    bare = pc.replace_substring_regex(text, f"^'({_FORMULA})", r"\1", max_replacements=1)
    return bare, pc.sum(pc.not_equal(bare, text)).as_py()


def first_executable(ids: pa.Array) -> str | None:
    """An id that a spreadsheet would run: a call, a command or a reference to another file.

    >>> first_executable(pa.array(["-x7Kq", "@wren", "=cmd|' /C calc'!A0"]))
    "=cmd|' /C calc'!A0"
    """
    found = ids.filter(pc.match_substring_regex(ids, _EXECUTABLE))
    return found[0].as_py() if len(found) else None


def _to_arrow(column: pd.Series) -> pa.Array:
    try:
        values = pa.array(column, from_pandas=True)
    except (pa.ArrowInvalid, pa.ArrowTypeError):  # Python objects of several types
        values = pa.array(column.astype("str"), from_pandas=True)
    return values.combine_chunks() if isinstance(values, pa.ChunkedArray) else values


def _cells(values: pa.Array, exact: bool = False, separator: str = ",") -> pa.Array:
    if pa.types.is_dictionary(values.type):
        return _cells(values.dictionary_decode(), exact, separator)
    if pa.types.is_list(values.type) or pa.types.is_large_list(values.type):
        values = pc.binary_join(values.cast(pa.large_list(pa.large_string())), _text("|"))
    text = values.cast(pa.large_string())
    if not (pa.types.is_string(values.type) or pa.types.is_large_string(values.type)):
        return text
    if pc.all(pc.ascii_is_alnum(text)).as_py():
        return text
    formula = pc.and_not(
        pc.match_substring_regex(text, f"^{_FORMULA}"),
        pc.match_substring_regex(text, _NEGATIVE_NUMBER),
    )
    text = text if exact else pc.if_else(formula, _concatenate(_text("'"), text), text)
    quoted = _concatenate(_text('"'), pc.replace_substring(text, '"', '""'), _text('"'))
    needs_quotes = pc.match_substring_regex(text, f"{_NEEDS_QUOTES}|{re.escape(separator)}")
    return pc.if_else(needs_quotes, quoted, text)


def _concatenate(*parts: pa.Array | pa.Scalar) -> pa.Array:
    return pc.binary_join_element_wise(*parts, _text(""))


def _text(value: str) -> pa.Scalar:
    return pa.scalar(value, pa.large_string())
