"""Invented users, and their ratings in the formats of MovieLens-1M and Book-Crossing."""

import random
import zipfile
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

from recnav.datasets.sample.works import WORDS, Invention

_USERS = 900
# How much likelier a user is to rate a work of their taste, of a second one, of their circle.
_PULL = (25, 6, 5)
_YEAR_OFF = 0.04
_IMPLICIT = 0.3
_UNLISTED = 0.05


def write_films(films: Sequence[Invention], rng: random.Random, path: Path) -> None:
    """Write a MovieLens-1M archive. Film ids count from 1."""
    listed = [
        f"{number}::{_movielens_title(film, rng)}::{'|'.join(sorted(film.genres))}"
        for number, film in enumerate(films, start=1)
    ]
    ratings = [
        f"{user}::{work + 1}::{(score + 1) // 2}::946684800"
        for user, work, score in _rate(films, rng, least=20)
    ]
    _write_zip(path, {"sample/movies.dat": listed, "sample/ratings.dat": ratings})


def write_books(books: Sequence[Invention], rng: random.Random, path: Path) -> None:
    """Write a Book-Crossing archive. An ISBN's first 8 digits are the book's position."""
    listed = [_quoted("ISBN", "Book-Title", "Book-Author", "Year-Of-Publication", "Publisher")]
    isbns = []
    for number, book in enumerate(books):
        title, maker = book.title.replace("&", "&amp;"), book.circle.maker
        editions = [
            (title, maker, book.year),
            (f"{title} : A Novel", maker.upper(), book.year + 2),
            (f"{title} ({book.circle.place} Series)", maker, 0),
        ][: rng.randint(1, 3)]
        isbns.append([f"{number:08}{edition}X" for edition in range(len(editions))])
        for isbn, edition in zip(isbns[-1], editions, strict=True):
            listed.append(_quoted(isbn, *edition, 'The "Sample" Press'))
    ratings = [_quoted("User-ID", "ISBN", "Book-Rating")]
    for user, work, score in _rate(books, rng, least=15):
        isbn = f"{work:08}99" if rng.random() < _UNLISTED else rng.choice(isbns[work])
        ratings.append(_quoted(user, isbn, 0 if rng.random() < _IMPLICIT else score))
    _write_zip(path, {"BX-Books.csv": listed, "BX-Book-Ratings.csv": ratings})


def _rate(
    works: Sequence[Invention], rng: random.Random, least: int
) -> Iterator[tuple[int, int, int]]:
    """A user, a work's position and a score of 1 to 10. Popularity has a long tail."""
    popularity = [rng.lognormvariate(0, 1.2) for _ in works]
    for user in range(1, _USERS + 1):
        circle = rng.choice(works).circle
        second = (circle.taste + rng.choice([1, 2, 5])) % len(WORDS["tastes"])
        pulls = {circle.taste: _PULL[0], second: _PULL[1]}
        weights = list(
            accumulate(
                fame * pulls.get(work.circle.taste, 1) * (_PULL[2] if work.circle is circle else 1)
                for fame, work in zip(popularity, works, strict=True)
            )
        )
        count = min(least + int(rng.expovariate(1 / 25)), len(works) // 4)
        rated: set[int] = set()
        while len(rated) < count:
            rated.update(rng.choices(range(len(works)), cum_weights=weights, k=count - len(rated)))
        for work in sorted(rated):
            liking = 8 if works[work].circle.taste in pulls else 5
            yield user, work, min(max(round(rng.gauss(liking, 1.8)), 1), 10)


def _movielens_title(film: Invention, rng: random.Random) -> str:
    first, _, rest = film.title.partition(" ")
    title = f"{rest}, {first}" if first in ("The", "A") else film.title
    if film.original_title:
        title += f" ({film.original_title})"
    return f"{title} ({film.year + (rng.random() < _YEAR_OFF)})"


def _quoted(*fields: object) -> str:
    return ";".join('"' + str(field).replace('"', '\\"') + '"' for field in fields)


def _write_zip(path: Path, files: dict[str, list[str]]) -> None:
    # Stored, with no date of its own: the bytes then depend on no clock and no zlib version.
    with zipfile.ZipFile(path, "w") as archive:
        for name, lines in files.items():
            archive.writestr(zipfile.ZipInfo(name), ("\n".join(lines) + "\n").encode("latin-1"))
