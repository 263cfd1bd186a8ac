"""The stages from a built-in dataset's ratings to its catalogue."""

import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from recnav.datasets.bookcrossing import read_bookcrossing
from recnav.datasets.filters import write_filters
from recnav.datasets.matches import write_articles, write_matches
from recnav.datasets.movielens import read_movielens
from recnav.datasets.wikipedia.access import open_wikipedia
from recnav.datasets.wikipedia.library import Library
from recnav.datasets.wikipedia.matching import match_all, match_first
from recnav.datasets.wikipedia.spellings import variants
from recnav.datasets.wikipedia.titles import split_qualifier
from recnav.datasets.works import in_seeded_order, read_overrides, read_works
from recnav.errors import InputError
from recnav.io.stored.catalogs import RATED, read_items, read_ratings, write_items, write_ratings
from recnav.settings.catalogs import Kind
from recnav.settings.sources import WikipediaSource


def filter_ratings(
    archive: Path, catalog: Path, ratings: Path, counts: Path, kind: Kind, filters: dict
) -> None:
    source = read_movielens(archive) if kind == "film" else read_bookcrossing(archive, **filters)
    write_items(source.items.join(source.ratings.counts(), on="item"), catalog, RATED)
    write_ratings(source.ratings, ratings)
    counts.write_text(json.dumps(source.counts, indent=2) + "\n")


def list_names(rated_items: Path, names: Path, kind: Kind, overrides: Path | None = None) -> None:
    works = read_works(rated_items, kind)
    texts = {text for work in works for _, text in variants(work)}
    texts |= {split_qualifier(title)[0] for title in read_overrides(overrides, works).values()}
    pq.write_table(pa.table({"name": pa.array(sorted(texts - {""}), pa.string())}), names)


def match_articles(
    rated_items: Path,
    prepared: list[Path],
    articles: Path,
    matches: Path,
    record: Path,
    source: WikipediaSource,
    kind: Kind,
    threads: int,
    year_tolerance: int = 0,
    sample_size: int | None = None,
    seed: int = 0,
    overrides: Path | None = None,
) -> None:
    works = read_works(rated_items, kind)
    fixed = read_overrides(overrides, works)
    with open_wikipedia(source, prepared, record, threads) as wikipedia:
        library = Library(wikipedia, threads)
        if sample_size is None:
            found = match_all(works, library, year_tolerance, fixed)
        else:
            found = match_first(in_seeded_order(works, seed), library, fixed, sample_size)
    write_articles(found, articles)
    write_matches(found, matches)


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
    kept = read_ratings(rated, with_times=True).of(items.index)
    write_items(items.reset_index(), catalog)
    write_ratings(kept, ratings)
    final = {
        "items": len(items),
        "their_ratings": kept.matrix.nnz,
        "their_users": len(kept.users),
    }
    write_filters(dataset, json.loads(counts.read_text()) | final, filters)
