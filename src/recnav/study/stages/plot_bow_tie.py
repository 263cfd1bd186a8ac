"""Draw figure 4."""

from pathlib import Path

from recnav.io.stored.tables import read_stored
from recnav.report.figures.bow_tie import bow_tie_figure
from recnav.report.figures.canvas import drawing, save
from recnav.settings.figures import Panel


def plot_bow_tie(
    reachability: Path, pdf: Path, png: Path, panels: list[Panel], n: int, dpi: int
) -> None:
    with drawing():
        save(bow_tie_figure(read_stored(reachability), panels, n), pdf, png, dpi)
