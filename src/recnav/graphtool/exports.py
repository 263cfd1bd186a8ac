"""A network as tables that other programs can read. This needs no graph-tool."""

from pathlib import Path

import pandas as pd

from recnav.catalogs.items import read_items
from recnav.networks.network import Network


def measured_items(catalog: Path, measures: Path) -> pd.DataFrame:
    """Each item with its description and its place in one network, in the catalogue's order."""
    items = read_items(catalog, ["item", "title", "year", "genres", "ratings"])
    items["genres"] = items["genres"].map("|".join)
    table = items.merge(pd.read_parquet(measures), on="item", how="left", validate="1:1")
    return table.astype({"eccentricity": "Int64"})


def titled_links(network: Network, items: pd.DataFrame) -> pd.DataFrame:
    """One row a link."""
    sources, targets = (
        items[["item", "title"]].iloc[ends].reset_index()
        for ends in (network.sources, network.targets)
    )
    return pd.DataFrame(
        {
            "source": sources["item"],
            "target": targets["item"],
            "rank": network.ranks,
            "similarity": network.similarity,
            "bridge": network.bridge,
            "source_title": sources["title"],
            "target_title": targets["title"],
        }
    )
