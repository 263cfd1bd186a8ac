"""What one file says, under its own ids, before it joins a catalogue."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from recnav.errors import InputError
from recnav.files.header import name_key
from recnav.files.tables import Table

MAX_ITEMS = 5_000_000
MAX_LINKS = 50_000_000
_TOTALS = {"total", "totals", "grandtotal", "sum", "summe", "gesamt", "totaal", "totale"}
_FORM_OPTIONS = "header|no-header|columns|separator|decimal|encoding"


@dataclass(frozen=True)
class RawLinks:
    """Finished lists. Sources and targets are positions in `ids`, in the order of the file."""

    ids: pa.Array
    read_as: str
    sources: np.ndarray
    targets: np.ndarray
    rank: np.ndarray | None = None
    """Orders a list, lowest first."""
    score: np.ndarray | None = None
    """Orders links of equal rank, highest first. With neither, the file's order holds."""
    is_ranked: bool = True
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class RawMatrix:
    """Numbers to rank by, one row an id: vectors or, with `is_pairs`, the similarities."""

    ids: pa.Array
    read_as: str
    matrix: Any
    is_pairs: bool = False
    notes: tuple[str, ...] = ()


Raw = RawLinks | RawMatrix


def encode(*columns: pa.ChunkedArray) -> tuple[pa.Array, list[np.ndarray]]:
    """The distinct ids of these columns, and each column as positions among them."""
    chunks = [chunk for column in columns for chunk in column.chunks]
    encoded = pa.chunked_array(chunks, pa.large_string()).dictionary_encode()
    if not len(encoded):
        return pa.array([], pa.large_string()), [np.zeros(0, np.int32) for _ in columns]
    codes = np.concatenate([chunk.indices.to_numpy() for chunk in encoded.chunks])
    return encoded.chunk(0).dictionary, np.split(codes, np.cumsum(list(map(len, columns)))[:-1])


def is_unique(ids: pa.Array | pa.ChunkedArray) -> bool:
    return len(pc.unique(ids)) == len(ids)


def unique_ids(table: Table, column: int) -> pa.Array:
    """A column in which each id may stand only once."""
    text = table.ids(column)
    ids, (codes,) = encode(text)
    if len(ids) < len(codes):
        row = int(np.argmax(codes != np.arange(len(codes))))
        raise table.error(row, f"{text[row].as_py()!r} has a row already", column)
    return ids


def refuse_totals(table: Table, ids: pa.Array | pa.ChunkedArray) -> None:
    """A spreadsheet's last row of totals would pass for an item."""
    if len(ids) < 2 or name_key(ids[-1].as_py()) not in _TOTALS:
        return
    for column in range(len(table.columns)):
        try:
            values = table.numbers(column, required=False)
        except InputError:
            continue
        if values[-1] and np.isclose(values[-1], np.nansum(values[:-1]), rtol=1e-3):
            raise table.error(len(ids) - 1, "this is a row of totals, not an item. Remove it")


def check_limit(name: str, count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"{name} has {count:,} {what}, and the limit is {limit:,}.")


@contextmanager
def reworded(reword: Callable[[str], str]) -> Iterator[None]:
    """Let errors name the options that settle them here, which are not always the audit's."""
    try:
        yield
    except InputError as error:
        raise InputError(reword(str(error))) from None


def for_items(message: str) -> str:
    """The message with the options about the items' table.

    >>> for_items("Pass --no-header.")
    'Pass --items-no-header.'
    """
    return re.sub(rf"--({_FORM_OPTIONS})\b", r"--items-\1", message)


def for_config(message: str) -> str:
    """The message with the keys that a file has in a study's config.

    >>> for_config("Pass --no-header, or name them as in --columns a,b.")
    'Pass `header: false`, or name them as in `columns:` a,b.'
    """
    flags = {"header": "`header: true`", "no-header": "`header: false`"}
    options = rf"--(?:items-)?({_FORM_OPTIONS}|kind|ids)\b"
    return re.sub(options, lambda found: flags.get(found[1], f"`{found[1]}:`"), message)
