"""A catalogue's tables in the form that algorithms and knowledge take them."""

from pathlib import Path
from typing import Any

from recnav.io.stored.catalogs import read_items
from recnav.io.stored.networks import read_ids, read_network
from recnav.settings.method import Method
from recnav.similarity.given import read_embeddings
from recnav.similarity.ratings import read_ratings

_READERS = {
    "items": lambda path, catalog: read_items(path),
    "articles": lambda path, catalog: read_items(path),
    "ratings": lambda path, catalog: read_ratings(path, read_ids(catalog)),
    "embeddings": lambda path, catalog: read_embeddings(path, read_ids(catalog)),
    "lists": lambda path, catalog: read_network(path, read_ids(catalog)),
}


def read_data(method: Method, catalog: Path, **data: Path) -> dict[str, Any]:
    """Those of the tables that the method's parameters name."""
    paths = {"items": catalog, **data}
    return {
        name: _READERS[name](path, catalog)
        for name, path in paths.items()
        if name in method.parameters()
    }
