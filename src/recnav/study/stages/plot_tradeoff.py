"""Draw figure 10."""

from pathlib import Path

from recnav.io.stored.tables import read_stored
from recnav.report.figures.canvas import drawing, save
from recnav.report.figures.looks import diversifier_looks
from recnav.report.figures.tradeoff import tradeoff_figure
from recnav.settings.figures import Panel


def plot_tradeoff(
    reachability: Path,
    navigability: Path,
    pdf: Path,
    png: Path,
    n: int,
    scenario: str,
    walker: str,
    panels: list[Panel],
    bases: dict[str, str],
    knowledge: list[str],
    dpi: int,
) -> None:
    networks, runs = (
        table[table["n"] == n] for table in map(read_stored, [reachability, navigability])
    )
    runs = runs[(runs["scenario"] == scenario) & (runs["walker"] == walker)]
    with drawing():
        figure = tradeoff_figure(networks, runs, panels, diversifier_looks(bases), knowledge)
        save(figure, pdf, png, dpi)
