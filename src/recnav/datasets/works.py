"""The rated items as works to look up on Wikipedia, and the user's say on their articles."""

import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

import pyarrow.parquet as pq

from recnav._kernels.hashing import hash_ids
from recnav.datasets.wikipedia.spellings import Work
from recnav.datasets.wikipedia.titles import normalize
from recnav.io.tables.read import read_table
from recnav.settings.catalogs import Kind

_ADDRESS = re.compile(r"https?://en\.(?:m\.)?wikipedia\.org/wiki/")


def read_works(rated_items: Path, kind: Kind) -> list[Work]:
    """The rated items of a source, sorted by id."""
    return [
        Work(
            row["item"],
            kind,
            row["title"],
            row["year"],
            tuple(row["aliases"] or ()),
            row["author"] or "",
            row["series"] or "",
            row["ratings"],
        )
        for row in pq.read_table(rated_items).to_pylist()
    ]


def in_seeded_order(works: Sequence[Work], seed: int) -> list[Work]:
    """The works in a random order in which each one's place depends on its id alone."""
    hashes = hash_ids([work.item for work in works], seed)
    return [works[position] for position in hashes.argsort(kind="stable")]


def read_overrides(path: Path | None, works: Sequence[Work]) -> dict[str, str]:
    """Each listed item's article, given by its title or address, or "" if it is to have none."""
    if path is None:
        return {}
    table = read_table(path, ["item", "article"])
    columns = [table.require("item"), table.require("article")] if table.has_names else [0, 1]
    if not table.has_names and len(table.columns) != 2:
        raise table.error(0, "expected two columns, item and article")
    known = {work.item for work in works}
    overrides: dict[str, str] = {}
    owners: dict[str, str] = {}
    items = table.ids(columns[0]).to_pylist()
    articles = table.ids(columns[1], required=False).to_pylist()
    for row, (item, article) in enumerate(zip(items, articles, strict=True)):
        title = normalize(
            unquote(_ADDRESS.sub("", article)) if _ADDRESS.match(article) else article
        )
        if item not in known:
            lost = next((other for other in known if other.lstrip("0") == item), None)
            hint = f"Did a spreadsheet take the zeros off {lost}?" if lost else "See matches.csv"
            raise table.error(row, f"{item!r} is not the id of a rated item. {hint}")
        if overrides.setdefault(item, title) != title:
            raise table.error(row, f"item {item} already has another article")
        if title and owners.setdefault(title, item) != item:
            raise table.error(row, f"{title!r} is already the article of item {owners[title]}")
    return overrides
