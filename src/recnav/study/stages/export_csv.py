"""Write a network's links and items as CSV."""

from pathlib import Path

from recnav.graphtool.exports import measured_items, titled_links
from recnav.io.spreadsheet import write_csv
from recnav.io.stored.networks import read_ids, read_network


def export_csv(catalog: Path, network: Path, measures: Path, links: Path, nodes: Path) -> None:
    items = measured_items(catalog, measures)
    write_csv(titled_links(read_network(network, read_ids(catalog)), items), links)
    write_csv(items, nodes)
