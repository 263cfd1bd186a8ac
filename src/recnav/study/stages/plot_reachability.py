"""Draw figure 2."""

from pathlib import Path

from recnav.io.stored.tables import read_stored
from recnav.report.figures.canvas import drawing, save
from recnav.report.figures.looks import diversifier_looks
from recnav.report.figures.reachability import reachability_figure
from recnav.settings.figures import Panel


def plot_reachability(
    reachability: Path,
    eccentricities: Path,
    pdf: Path,
    png: Path,
    panels: list[Panel],
    bases: dict[str, str],
    n: int,
    dpi: int,
) -> None:
    tables = read_stored(reachability), read_stored(eccentricities)
    with drawing():
        save(reachability_figure(*tables, panels, diversifier_looks(bases), n), pdf, png, dpi)
