"""Draw figure 5."""

from pathlib import Path

from recnav.io.stored.tables import read_stored
from recnav.report.figures.canvas import drawing, save
from recnav.report.figures.flows import flows_figure
from recnav.settings.figures import Panel


def plot_flows(
    reachability: Path,
    membership: Path,
    pdf: Path,
    png: Path,
    panels: list[Panel],
    lengths: list[int],
    dpi: int,
) -> None:
    tables = read_stored(reachability), read_stored(membership)
    with drawing():
        save(flows_figure(*tables, panels, lengths), pdf, png, dpi)
