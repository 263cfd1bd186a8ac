"""Read a source's archive and apply the filters that need no Wikipedia."""

import json
from pathlib import Path

from recnav.datasets.bookcrossing import read_bookcrossing
from recnav.datasets.movielens import read_movielens
from recnav.io.stored.catalogs import RATED, write_items, write_ratings
from recnav.settings.catalogs import Kind


def filter_ratings(
    archive: Path, catalog: Path, ratings: Path, counts: Path, kind: Kind, filters: dict
) -> None:
    source = read_movielens(archive) if kind == "film" else read_bookcrossing(archive, **filters)
    write_items(source.items.join(source.ratings.counts(), on="item"), catalog, RATED)
    write_ratings(source.ratings, ratings)
    counts.write_text(json.dumps(source.counts, indent=2) + "\n")
