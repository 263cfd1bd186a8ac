"""Draw figure 3."""

from pathlib import Path

from recnav.io.stored.tables import read_stored
from recnav.report.figures.canvas import drawing, save
from recnav.report.figures.shares import shares_figure
from recnav.settings.figures import Panel


def plot_shares(reachability: Path, pdf: Path, png: Path, panels: list[Panel], dpi: int) -> None:
    with drawing():
        save(shares_figure(read_stored(reachability), panels), pdf, png, dpi)
