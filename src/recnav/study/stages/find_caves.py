"""Group a network's items by a block model."""

from pathlib import Path

from recnav.graphtool.caves import cave_tables
from recnav.graphtool.exports import measured_items
from recnav.graphtool.graphs import blocks
from recnav.io.spreadsheet import write_csv
from recnav.io.stored.networks import read_ids, read_network


def find_caves(
    catalog: Path,
    network: Path,
    measures: Path,
    caves: Path,
    members: Path,
    titles: int,
    most_items: int,
    seed: int,
) -> None:
    links, items = read_network(network, read_ids(catalog)), measured_items(catalog, measures)
    tables = cave_tables(links, items, blocks(links, seed, most_items), titles)
    for table, path in zip(tables, [caves, members], strict=True):
        write_csv(table, path)
