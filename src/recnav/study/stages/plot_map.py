"""Draw a whole network."""

from pathlib import Path

from recnav.graphtool.exports import measured_items
from recnav.graphtool.graphs import layout
from recnav.io.stored.networks import read_ids, read_network
from recnav.report.figures.canvas import drawing, save
from recnav.report.figures.network_map import map_figure
from recnav.settings.figures import Panel


def plot_map(
    catalog: Path,
    network: Path,
    measures: Path,
    pdf: Path,
    png: Path,
    panel: Panel,
    diversifier: str,
    n: int,
    titles: int,
    most_items: int,
    seed: int,
    dpi: int,
) -> None:
    links, items = read_network(network, read_ids(catalog)), measured_items(catalog, measures)
    places = layout(links, seed, most_items)
    with drawing():
        figure = map_figure(links, items, places, panel, f", {diversifier}, N = {n}", titles)
        save(figure, pdf, png, dpi)
