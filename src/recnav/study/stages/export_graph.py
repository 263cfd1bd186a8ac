"""Write a network as .gt or GraphML."""

from pathlib import Path

from recnav.graphtool.exports import measured_items
from recnav.graphtool.graphs import write_graph
from recnav.io.stored.networks import read_ids, read_network


def export_graph(catalog: Path, network: Path, measures: Path, graph: Path) -> None:
    write_graph(read_network(network, read_ids(catalog)), measured_items(catalog, measures), graph)
