"""The three file formats of MovieLens."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import pandas as pd
import pyarrow as pa

from recnav.datasets.archive import Source, members, open_member, read_rating_rows
from recnav.datasets.titles import parse_film_title
from recnav.errors import InputError
from recnav.ratings import collect_ratings

Film = tuple[str, str, list[str]]

# The flags of u.item, in the order of its README.
_GENRES_100K = (
    "unknown|Action|Adventure|Animation|Children's|Comedy|Crime|Documentary|Drama|Fantasy|"
    "Film-Noir|Horror|Musical|Mystery|Romance|Sci-Fi|Thriller|War|Western"
)
_NO_GENRE = {"", "unknown", "(no genres listed)"}


def read_movielens(archive: Path) -> Source:
    """Read any edition, which is told by its files, and keep the films that are rated."""
    name = next((name for name in _FORMATS if name in members(archive)), None)
    if name is None:
        raise InputError(f"{archive} is not MovieLens: it holds none of {', '.join(_FORMATS)}")
    ratings = collect_ratings(_read_ratings(archive, name))
    films_name, read_films = _FORMATS[name]
    with open_member(archive, films_name) as file:
        films = pd.DataFrame(
            [
                (item, *parse_film_title(title), sorted(set(genres) - _NO_GENRE))
                for item, title, genres in read_films(file)
            ],
            columns=["item", "title", "aliases", "year", "genres"],
        ).astype({"year": "Int64"})
    if not (repeated := films["item"][films["item"].duplicated()]).empty:
        raise InputError(f"{films_name} in {archive} lists film {repeated.iloc[0]} twice")
    counts = {
        "ratings": ratings.matrix.nnz,
        "users": len(ratings.users),
        "listed_films": len(films),
    }
    films = films[films["item"].isin(ratings.items)]
    return Source(films, ratings.of(films["item"]), counts | {"rated_films": len(films)})


def _read_ratings(archive: Path, name: str) -> pa.Table:
    # Read with one colon as the separator, `::` leaves every other column empty.
    delimiter = {"u.data": "\t", "ratings.dat": ":", "ratings.csv": ","}[name]
    positions = (0, 2, 4, 6) if delimiter == ":" else (0, 1, 2, 3)
    with open_member(archive, name) as file:
        return read_rating_rows(
            file, positions, header=delimiter == ",", encoding="utf8", delimiter=delimiter
        )


def _films_100k(file: IO[bytes]) -> Iterator[Film]:
    genres = _GENRES_100K.split("|")
    for item, title, _, _, _, *flags in _split_lines(file, "|", 5 + len(genres)):
        yield item, title, [name for name, flag in zip(genres, flags, strict=True) if flag == "1"]


def _films_1m(file: IO[bytes]) -> Iterator[Film]:
    for item, title, genres in _split_lines(file, "::", 3):
        yield item, title, genres.split("|")


def _films_csv(file: IO[bytes]) -> Iterator[Film]:
    rows = filter(None, csv.reader(io.TextIOWrapper(file, "utf-8", newline="")))
    next(rows, None)
    for item, title, genres in rows:
        yield item, title, genres.split("|")


def _split_lines(file: IO[bytes], separator: str, width: int) -> Iterator[list[str]]:
    for number, line in enumerate(io.TextIOWrapper(file, "latin-1"), start=1):
        if line.strip():
            fields = line.strip().split(separator)
            if len(fields) != width:
                raise InputError(f"line {number} has {len(fields)} fields, not {width}")
            yield fields


_FORMATS = {
    "u.data": ("u.item", _films_100k),
    "ratings.dat": ("movies.dat", _films_1m),
    "ratings.csv": ("movies.csv", _films_csv),
}
