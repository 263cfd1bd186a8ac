"""Tables inside a dataset's zip file."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from recnav.errors import InputError
from recnav.ratings import SCHEMA, Ratings


class Source(NamedTuple):
    """What a reader returns: the rated items, their ratings, and the count after each filter."""

    items: pd.DataFrame
    ratings: Ratings
    counts: dict[str, int]


def members(archive: Path) -> dict[str, str]:
    """The full name of each file in the archive, by its name without the folder."""
    try:
        with zipfile.ZipFile(archive) as files:
            return {PurePosixPath(name).name: name for name in sorted(files.namelist())}
    except zipfile.BadZipFile as error:
        raise InputError(f"{archive} is not a zip file") from error


@contextmanager
def open_member(archive: Path, name: str) -> Iterator[IO[bytes]]:
    """Open a file of the archive. What goes wrong in parsing it is reported with its name."""
    if name not in (known := members(archive)):
        raise InputError(f"{archive} holds no {name}")
    try:
        with zipfile.ZipFile(archive) as files, files.open(known[name]) as file:
            yield file
    except (ValueError, pa.ArrowKeyError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"Cannot read {name} in {archive}: {error}") from error


def read_columns(
    file: IO[bytes], columns: dict[int, pa.Field], *, header: bool, encoding: str, **dialect: Any
) -> pa.Table:
    """Read the columns at these positions. No text stands for a missing value."""
    types = {f"f{position}": field.type for position, field in columns.items()}
    table = csv.read_csv(
        file,
        csv.ReadOptions(
            autogenerate_column_names=True,
            skip_rows=int(header),
            encoding=encoding,
            use_threads=False,
            block_size=1 << 24,
        ),
        csv.ParseOptions(**dialect),
        csv.ConvertOptions(column_types=types, include_columns=list(types), null_values=[]),
    )
    return table.rename_columns([field.name for field in columns.values()])


def read_rating_rows(file: IO[bytes], positions: tuple[int, ...], **options: Any) -> pa.Table:
    """Read `user`, `item`, `rating` and any `time` from the columns at these positions."""
    fields = [*SCHEMA, pa.field("time", pa.float64())]
    table = read_columns(file, dict(zip(positions, fields, strict=False)), **options)
    if not pc.all(pc.is_finite(table["rating"])).as_py():
        raise InputError("a rating is not a finite number")
    # Times that are all alike say nothing.
    has_times = "time" in table.column_names and len(set(pc.min_max(table["time"]).values())) > 1
    return table if has_times else table.select(SCHEMA.names)
