"""A network as tables that other programs can read. This needs no graph-tool."""

import pandas as pd

from recnav.catalog import Catalog
from recnav.evaluation.reachability import item_frame
from recnav.network import Network
from recnav.reachability.measures import Reachability


def measured_items(catalog: Catalog, measures: Reachability) -> pd.DataFrame:
    """Each item with its description and its place in one network, in the catalogue's order."""
    items = catalog.items.filter(["item", "title", "year", "genres", "ratings"])
    if "genres" in items:
        items["genres"] = items["genres"].map("|".join)
    return items.join(item_frame(measures, catalog).drop(columns="item"))


def titled_links(network: Network, catalog: Catalog) -> pd.DataFrame:
    """One row per link."""
    return catalog.links_of(network).assign(
        source_title=catalog.values_at(network.sources, "title"),
        target_title=catalog.values_at(network.targets, "title"),
    )
