"""The stages that draw the numbered figures."""

from pathlib import Path
from typing import Any

import pandas as pd

from recnav.io.stored.catalogs import read_catalog
from recnav.io.stored.networks import read_network
from recnav.io.stored.tables import read_stored
from recnav.report.figures.canvas import drawing, save
from recnav.report.figures.draw import draw


def plot_figure(
    data: list[Path], pdf: Path, png: Path, kind: str, dpi: int, **arguments: Any
) -> None:
    """`data` is the figure's tables, or for a piece the catalogue and the network."""
    read: list[Any]
    if kind == "piece":
        catalog = read_catalog(data[0])
        read = [read_network(data[1], catalog.ids), catalog.items]
    else:
        read = [
            read_stored(path) if path.suffix == ".csv" else pd.read_parquet(path) for path in data
        ]
    with drawing():
        save(draw(kind, read, arguments), pdf, png, dpi)
