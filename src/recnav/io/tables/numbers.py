"""Numbers as people write them: `1234.5`, `1,234.5`, `1.234,5`, `1 234,5 €`."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from recnav.errors import InputError, Option

NUMBER = r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d+)?"
_CURRENCY = r"^\p{Sc}\s*|[\s\p{Zs}]*\p{Sc}$"
_GAPS = r"'’\p{Zs}"


def parse_numbers(
    text: pa.ChunkedArray, decimal: str | None, error: Callable[[int, str], InputError]
) -> np.ndarray:
    """Floats, with NaN for nulls. One decimal mark must fit the whole column.

    `error` makes the exception for a row and a complaint about it.
    """
    if decimal != ",":
        try:
            return _to_floats(text)
        except pa.ArrowInvalid:
            pass
    bare = pc.replace_substring_regex(pc.replace_substring(text, "−", "-"), _CURRENCY, "")
    misfits = {mark: _misfits(bare, mark) for mark in decimal or ".,"}
    readings = [_read(bare, mark) for mark, rows in misfits.items() if not len(rows)]
    if not readings:
        row = int(min(misfits.values(), key=len)[0])
        raise error(row, f"{text[row].as_py()!r} is not a number")
    differing = np.flatnonzero((readings[0] != readings[-1]) & ~np.isnan(readings[0]))
    if len(differing):
        row = int(differing[0])
        raise error(
            row,
            f"{text[row].as_py()!r} may mean {readings[0][row]:g} or {readings[1][row]:g}. "
            f"Name the decimal mark with {Option('decimal')}",
        )
    return readings[0]


def _grouping(mark: str) -> str:
    return f"[{',' if mark == '.' else '.'}{_GAPS}]"


def _misfits(text: pa.ChunkedArray, mark: str) -> np.ndarray:
    whole = rf"(\d+|[1-9]\d{{0,2}}({_grouping(mark)}\d{{3}})+)"
    pattern = rf"^[+-]?({whole}([{mark}]\d*)?|[{mark}]\d+)([eE][+-]?\d+)?$"
    return np.flatnonzero(~pc.match_substring_regex(text, pattern).fill_null(True).to_numpy())


def _read(text: pa.ChunkedArray, mark: str) -> np.ndarray:
    ungrouped = pc.replace_substring_regex(text, _grouping(mark), "")
    return _to_floats(pc.replace_substring(ungrouped, mark, "."))


def _to_floats(text: pa.ChunkedArray) -> np.ndarray:
    return text.cast(pa.float64()).to_numpy()
