"""Draw figure 3."""

from pathlib import Path

from recnav.reporting.figures.canvas import drawing, save
from recnav.reporting.figures.shares import shares_figure
from recnav.reporting.stored import read_stored
from recnav.settings.reporting import Panel


def plot_shares(reachability: Path, pdf: Path, png: Path, panels: list[Panel], dpi: int) -> None:
    with drawing():
        save(shares_figure(read_stored(reachability), panels), pdf, png, dpi)
