"""Read a source's archive and apply the filters that need no Wikipedia."""

import json
from pathlib import Path

from recnav.catalogs.bookcrossing import read_bookcrossing
from recnav.catalogs.items import RATED, write_items
from recnav.catalogs.movielens import read_movielens
from recnav.catalogs.ratings import write_ratings
from recnav.settings.catalogs import Kind


def filter_ratings(
    archive: Path, catalog: Path, ratings: Path, counts: Path, kind: Kind, filters: dict
) -> None:
    source = read_movielens(archive) if kind == "film" else read_bookcrossing(archive, **filters)
    write_items(source.items.join(source.ratings.counts(), on="item"), catalog, RATED)
    write_ratings(source.ratings, ratings)
    counts.write_text(json.dumps(source.counts, indent=2) + "\n")
