"""Draw figures 7 to 9."""

from pathlib import Path

from recnav.io.stored.tables import read_stored
from recnav.report.figures.canvas import drawing, save
from recnav.report.figures.looks import diversifier_looks
from recnav.report.figures.success import success_figure
from recnav.settings.figures import Panel


def plot_success(
    navigability: Path,
    success_by_step: Path,
    pdf: Path,
    png: Path,
    scenario: str,
    walker: str,
    lengths: list[int],
    panels: list[Panel],
    bases: dict[str, str],
    knowledge: list[str],
    confidence: float,
    dpi: int,
) -> None:
    runs, curves = (
        table[
            (table["scenario"] == scenario) & (table["walker"] == walker) & table["n"].isin(lengths)
        ]
        for table in map(read_stored, [navigability, success_by_step])
    )
    looks = diversifier_looks(bases)
    with drawing():
        figure = success_figure(runs, curves, scenario, panels, looks, knowledge, confidence)
        save(figure, pdf, png, dpi)
