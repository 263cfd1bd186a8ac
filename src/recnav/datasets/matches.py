"""The outcome of matching: the articles, and a table of how each item fared."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from recnav.datasets.wikipedia.matching import Match
from recnav.io.spreadsheet import write_csv
from recnav.io.stored.catalogs import ARTICLES, write_items


def write_articles(matches: Sequence[Match], path: Path) -> None:
    """Write one row per matched item. `title`, `year` and `genres` are the article's."""
    rows = [
        (work.item, e.title, e.subject.year, list(e.subject.genres), e.prose, e.categories, e.links)
        for work, e, *_ in matches
        if e
    ]
    articles = pd.DataFrame(rows, columns=ARTICLES.names)
    write_items(articles.astype({"year": "Int64"}), path, ARTICLES)


def write_matches(matches: Sequence[Match], path: Path) -> None:
    """Write one row for each item that was tried, in the order of trying."""
    rows = [
        (work.item, work.title, work.year, work.author, entry and entry.title, rule, detail)
        for work, entry, rule, detail, _ in matches
    ]
    columns = ["item", "title", "year", "author", "article", "rule", "detail"]
    write_csv(pd.DataFrame(rows, columns=columns).astype({"year": "Int64"}), path)
