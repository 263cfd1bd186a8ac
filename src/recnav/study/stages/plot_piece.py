"""Draw figure 1."""

from pathlib import Path

from recnav.io.stored.catalogs import read_items
from recnav.io.stored.networks import read_ids, read_network
from recnav.report.figures.canvas import drawing, save
from recnav.report.figures.piece import piece_figure
from recnav.settings.figures import Panel


def plot_piece(
    catalog: Path, network: Path, pdf: Path, png: Path, panel: Panel, n: int, most: int, dpi: int
) -> None:
    links = read_network(network, read_ids(catalog))
    items = read_items(catalog, ["item", "title", "ratings"])
    with drawing():
        save(piece_figure(links, items, panel, n, most), pdf, png, dpi)
