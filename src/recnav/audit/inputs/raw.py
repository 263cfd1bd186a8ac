"""What one file says, under its own ids, before it joins a catalogue."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from recnav.errors import InputError
from recnav.files.tables import Table

MAX_ITEMS = 5_000_000
MAX_LINKS = 50_000_000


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


def check_limit(name: str, count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"{name} has {count:,} {what}, and the limit is {limit:,}.")


@contextmanager
def options_named(template: str) -> Iterator[None]:
    """Let errors name the options of this table, such as `--items-header` for `--header`."""
    try:
        yield
    except InputError as error:
        raise InputError(rename_options(str(error), template)) from None


def rename_options(message: str, template: str) -> str:
    """The message with each option about a table's form put into the template.

    >>> rename_options("Pass --no-header.", "--items-{}")
    'Pass --items-no-header.'
    """
    options = r"(?<!\S)--(header|no-header|columns|separator|decimal|encoding)\b"
    return re.sub(options, lambda found: template.format(found[1]), message)
