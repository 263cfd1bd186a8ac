"""Keep the rated items that have an article, or all of them, with their ratings."""

import json
from pathlib import Path

from recnav.datasets.filters import write_filters
from recnav.errors import InputError
from recnav.io.stored.catalogs import read_items, read_ratings, write_items, write_ratings
from recnav.settings.catalogs import Kind


def build_catalog(
    rated_items: Path,
    rated: Path,
    counts: Path,
    catalog: Path,
    ratings: Path,
    filters: Path,
    dataset: str,
    kind: Kind,
    articles: Path | None = None,
) -> None:
    items = read_items(rated_items).set_index("item")
    if articles:
        found = read_items(articles, ["item", "title", "year", "genres"]).set_index("item")
        items = items.loc[found.index].assign(article=found["title"])
        if kind == "book":
            items["year"] = found["year"].fillna(items["year"])
            items["genres"] = found["genres"]
    if len(items) < 2:
        raise InputError(f"{dataset} has {len(items)} items left, too few for a network")
    kept = read_ratings(rated).of(items.index)
    write_items(items.reset_index(), catalog)
    write_ratings(kept, ratings)
    final = {
        "items": len(items),
        "their_ratings": kept.matrix.nnz,
        "their_users": len(kept.users),
    }
    write_filters(dataset, json.loads(counts.read_text()) | final, filters)
