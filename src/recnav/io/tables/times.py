"""Times as people write them: numbers, `2024-01-31T09:00Z`, `31.1.2024 9:00`, `Jan 31, 2024`."""

import warnings

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from recnav.errors import Option
from recnav.io.tables.numbers import NUMBER
from recnav.io.tables.table import Table

CLOCK = r"\d\d?:\d\d(?::[\d.]+)?(?: ?[AaPp][Mm])?"
_DAY_AND_MONTH = r"^(\d\d?)([/.-])(\d\d?)[/.-]\d\d"


def read_times(table: Table, column: int) -> NDArray[np.float64]:
    """Seconds since 1970, in UTC unless a time names its zone. Numbers stay as they are."""
    is_typed = pa.types.is_temporal(table.columns[column].type)
    if not is_typed and table.matches(column, NUMBER):
        return table.numbers(column)
    codes, cells = pd.factorize(table.text(column).to_pandas())
    # pandas would take "now" for a time, and put a time of day on today.
    text = pd.Series(cells).where(cells.str.contains(r"\d") & ~cells.str.fullmatch(CLOCK))
    day_first = _is_day_first(table, column, text, codes)
    seconds = np.full(len(text), np.nan)
    # The one spelling that pandas infers is read fast, and any others one by one.
    for spelling in ("ISO8601", None, "mixed"):
        for is_year_first in (True, False):
            left = np.isnan(seconds) & (text.str.match(r"\d{4}") == is_year_first).to_numpy()
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                times = pd.to_datetime(
                    text[left],
                    format=spelling,
                    dayfirst=day_first and not is_year_first,
                    utc=True,
                    errors="coerce",
                )
            seconds[left] = (times - pd.Timestamp(0, tz="UTC")).dt.total_seconds()
    if len(bad := np.flatnonzero(np.isnan(seconds[codes]))):
        raise table.error(bad[0], f"{cells[codes[bad[0]]]!r} is not a time", column)
    return seconds[codes]


def _is_day_first(table: Table, column: int, text: pd.Series, codes: NDArray[np.intp]) -> bool:
    parts = text.str.extract(_DAY_AND_MONTH).dropna()
    first, second = parts[0].astype(int), parts[2].astype(int)
    day_first = table.form.day_first
    if day_first is None and ((first > 12).any() or (second > 12).any()):
        day_first = bool((first > 12).any())
    if day_first is None and (parts[1] == ".").all():
        return True
    misfits = first != second if day_first is None else (second if day_first else first) > 12
    if misfits.any():
        complaint = (
            f"may start with the day or the month. Pass {Option('day_first', True)} or "
            f"{Option('day_first', False)}"
            if day_first is None
            else f"does not have the {'day' if day_first else 'month'} first, as the others do"
        )
        place = misfits.idxmax()
        raise table.error(int(np.argmax(codes == place)), f"{text[place]!r} {complaint}", column)
    return bool(day_first)
