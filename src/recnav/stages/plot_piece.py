"""Draw figure 1."""

from pathlib import Path

from recnav.catalogs.items import read_items
from recnav.networks.files import read_ids, read_network
from recnav.reporting.figures.canvas import drawing, save
from recnav.reporting.figures.piece import piece_figure
from recnav.settings.reporting import Panel


def plot_piece(
    catalog: Path, network: Path, pdf: Path, png: Path, panel: Panel, n: int, most: int, dpi: int
) -> None:
    links = read_network(network, read_ids(catalog))
    items = read_items(catalog, ["item", "title", "ratings"])
    with drawing():
        save(piece_figure(links, items, panel, n, most), pdf, png, dpi)
