"""Book-Crossing: explicit ratings of active users, with editions grouped into works."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from recnav.datasets.archive import Source, open_member, read_columns, read_rating_rows
from recnav.datasets.titles import parse_book_title, tidy
from recnav.datasets.wikipedia.authors import parse_author
from recnav.datasets.wikipedia.spellings import without_article
from recnav.datasets.wikipedia.titles import fold
from recnav.ratings import collect_ratings

_DIALECT: dict[str, Any] = {
    "header": True,
    "encoding": "latin-1",
    "delimiter": ";",
    "escape_char": "\\",
}
_BOOK_COLUMNS = ("isbn", "title", "author", "year")
# The crawl stored many accented letters as UTF-8, some of them twice over with a byte lost.
_GARBLED = re.compile("Ã(?:\\?Â)?([\x80-\xbf])")


def read_bookcrossing(archive: Path, min_user_ratings: int, edition_years: Sequence[int]) -> Source:
    """Apply the paper's filters, then group the editions. A work's id is its most rated ISBN."""
    with open_member(archive, "BX-Book-Ratings.csv") as file:
        rows = read_rating_rows(file, (0, 1, 2), **_DIALECT)
    counts = {"ratings": len(rows)}
    rows = rows.filter(pc.field("rating") != 0)
    counts["explicit_ratings"] = len(rows)
    ratings = pa.table(
        {"user": rows["user"].cast("string"), "isbn": rows["item"].cast("string")}
        | {"rating": rows["rating"]}
    ).to_pandas()
    ratings = ratings[ratings.groupby("user")["user"].transform("size") >= min_user_ratings]
    popularity = ratings["isbn"].value_counts()
    counts["active_users"] = ratings["user"].nunique()
    counts["ratings_of_active_users"] = len(ratings)
    counts["isbns_of_active_users"] = len(popularity)

    editions = _read_editions(archive, edition_years)
    editions["year"] = editions.groupby("work")["year"].transform("min")
    editions = editions.join(popularity, on="isbn", how="inner")
    editions = editions.sort_values(["count", "isbn"], ascending=[False, True])
    editions["item"] = editions.groupby("work")["isbn"].transform("first")
    works = editions.drop_duplicates("work")
    counts |= {"listed_isbns": len(editions), "works": len(works)}

    ratings = ratings.merge(editions[["isbn", "item"]], on="isbn")
    return Source(works, collect_ratings(pa.Table.from_pandas(ratings)), counts)


def _read_editions(archive: Path, plausible: Sequence[int]) -> pd.DataFrame:
    columns = dict(enumerate(pa.field(name, pa.string()) for name in _BOOK_COLUMNS))
    with open_member(archive, "BX-Books.csv") as file:
        table = read_columns(file, columns, **_DIALECT)
    editions = table.sort_by([(name, "ascending") for name in _BOOK_COLUMNS]).to_pandas()
    editions = editions.drop_duplicates("isbn").reset_index(drop=True)
    years = pd.to_numeric(editions["year"], errors="coerce")
    described = pd.DataFrame(
        map(_describe, editions["title"].tolist(), editions["author"].tolist()),
        columns=["title", "series", "author", "work"],
    )
    plausible_years = years.where(years.between(*plausible)).astype("Int64")
    return described.assign(isbn=editions["isbn"], year=plausible_years)


def _describe(title: str, author: str) -> tuple[str, str, str, str]:
    title, series = parse_book_title(_repair(title))
    author = tidy(_repair(author))
    surname, initials = parse_author(author)
    work = f"{fold(without_article(title)) or title}|{fold(surname)}|{initials[:1]}"
    return title, series, author, work


def _repair(text: str) -> str:
    return _GARBLED.sub(lambda letter: chr(ord(letter[1]) + 0x40), text)
