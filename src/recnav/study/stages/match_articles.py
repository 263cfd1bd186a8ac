"""Find each item's Wikipedia article, and keep what it says."""

from pathlib import Path

from recnav.datasets.matches import write_articles, write_matches
from recnav.datasets.wikipedia.access import open_wikipedia
from recnav.datasets.wikipedia.library import Library
from recnav.datasets.wikipedia.matching import match_all, match_first
from recnav.datasets.works import in_seeded_order, read_overrides, read_works
from recnav.settings.catalogs import Kind
from recnav.settings.sources import WikipediaSource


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
