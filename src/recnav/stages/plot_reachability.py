"""Draw figure 2."""

from pathlib import Path

from recnav.reporting.figures.canvas import drawing, save
from recnav.reporting.figures.looks import diversifier_looks
from recnav.reporting.figures.reachability import reachability_figure
from recnav.reporting.stored import read_stored
from recnav.settings.reporting import Panel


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
