"""A whole network, coloured by the bow tie."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from recnav.network import Network
from recnav.report.figures.canvas import INK, PAGE_WIDTH, SMALL, Figure
from recnav.report.figures.grid import Cell, Grid
from recnav.report.figures.looks import bow_tie_legend
from recnav.report.figures.text import fit, title_of, width_of
from recnav.report.palette import BOW_TIE_COLORS
from recnav.settings.figures import Panel

_LINE, _LONGEST_TITLE = 0.13, 1.5


def map_figure(
    network: Network, items: pd.DataFrame, places: np.ndarray, panel: Panel, more: str, titles: int
) -> Figure:
    """`items` has `item`, `title`, `bow_tie` and `in_degree`. `more` follows the panel's name."""
    places = _upright(places)
    width = PAGE_WIDTH - 0.3
    scale = width / max(np.ptp(places, axis=0).max(), 1e-9)
    places = (places - (places.min(axis=0) + places.max(axis=0)) / 2) * scale
    height = np.ptp(places[:, 1]) + 0.3
    counts = items["bow_tie"].value_counts()
    legend = bow_tie_legend({part: f"{counts.get(part, 0):,}" for part in BOW_TIE_COLORS})
    note = "A dot is an item, larger the more often it is recommended. Linked items lie close."
    grid = Grid(1, 1, Cell(height, left=0, right=0, below=0), legend, note)
    grid.heading(0, 0, panel, more)
    axes = grid.axes(0, 0)
    axes.set(xlim=(-PAGE_WIDTH / 2, PAGE_WIDTH / 2), ylim=(-height / 2, height / 2))
    axes.set_axis_off()
    ends = np.stack([places[network.sources], places[network.targets]], axis=1)
    alpha = float(np.clip(28 / np.sqrt(len(ends) + 1), 0.02, 0.6))
    axes.add_collection(
        LineCollection(list(ends), colors="#777777", lw=0.25, alpha=alpha, rasterized=True)
    )
    # The smallest parts come last, so that they stay visible.
    order = np.argsort(-items["bow_tie"].map(counts).to_numpy(), kind="stable")
    degrees = items["in_degree"].to_numpy()
    areas = min(30, 190 / network.size**0.5) * (1 + np.sqrt(degrees / max(degrees.mean(), 1)))
    colors = items["bow_tie"].map(BOW_TIE_COLORS).iloc[order].tolist()
    x, y = places[order].T
    axes.scatter(x, y, s=areas[order], c=colors, lw=0, zorder=2, rasterized=True)
    _name_hubs(axes, items, places, titles)
    return grid.figure


def _upright(places: np.ndarray) -> np.ndarray:
    """Turn the layout so that it is widest from left to right."""
    centred = places - places.mean(axis=0)
    return centred @ np.linalg.eigh(centred.T @ centred)[1][:, ::-1]


def _name_hubs(axes: Axes, items: pd.DataFrame, places: np.ndarray, titles: int) -> None:
    """Name the most recommended items, leaving out any whose title would crowd another."""
    taken: list[tuple[float, float, float]] = []
    for hub in np.argsort(-items["in_degree"].to_numpy(), kind="stable")[: 50 * titles]:
        title = fit(title_of(*items[["item", "title"]].iloc[hub]), _LONGEST_TITLE, SMALL)
        half = width_of(title, SMALL) / 2 + 0.05
        x = float(np.clip(places[hub, 0], half - PAGE_WIDTH / 2, PAGE_WIDTH / 2 - half))
        y = places[hub, 1] + _LINE * 0.7
        if any(abs(x - a) < half + other and abs(y - b) < 3 * _LINE for a, b, other in taken):
            continue
        box = {"boxstyle": "round,pad=0.12", "fc": "white", "ec": "none", "alpha": 0.8}
        axes.text(x, y, title, size=SMALL, ha="center", va="center", bbox=box)
        axes.plot(*places[hub], "o", ms=3.5, mfc="none", mec=INK, mew=0.6)
        taken.append((x, y, half))
        if len(taken) == titles:
            break
