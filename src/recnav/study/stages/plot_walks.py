"""Draw figure 6."""

from pathlib import Path

import pandas as pd

from recnav.report.figures.canvas import drawing, save
from recnav.report.figures.walks import walks_figure
from recnav.settings.figures import Panel


def plot_walks(
    walks: Path, pdf: Path, png: Path, panel: Panel, n: int, most_steps: int, dpi: int
) -> None:
    with drawing():
        save(walks_figure(pd.read_parquet(walks), panel, n, most_steps), pdf, png, dpi)
