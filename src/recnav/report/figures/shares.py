"""Figure 3: the bow tie's shares over N."""

from math import ceil

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from recnav.io.stored.tables import rows_of
from recnav.report.figures.canvas import Figure
from recnav.report.figures.grid import Cell, Grid, columns_for, scale_y, whole_ticks
from recnav.report.figures.looks import bow_tie_legend, bow_tie_sizes
from recnav.report.figures.text import fit
from recnav.report.palette import BOW_TIE_COLORS
from recnav.settings.figures import Panel


def shares_figure(reachability: pd.DataFrame, panels: list[Panel]) -> Figure:
    """Stacked bars, for each panel and diversifier."""
    names, lengths = list(reachability["diversifier"].unique()), np.unique(reachability["n"])
    alone = len(names) == 1
    columns = columns_for(len(panels), 2) if alone else columns_for(len(names), 5)
    # Each panel starts a new row, unless it has just one cell.
    stride = 1 if alone else ceil(len(names) / columns) * columns
    cell = Cell(height=0.85, left=0.42 if alone else 0.1, right=0.04, above=0.33, below=0.3)
    rows = ceil(len(panels) * stride / columns)
    grid = Grid(rows, columns, cell, bow_tie_legend(), margin=0 if alone else 0.33)
    for number, panel in enumerate(panels):
        grid.heading(*divmod(number * stride, columns), panel, span=1 if alone else columns)
        table = rows_of(reachability, panel)
        for place, name in enumerate(names, number * stride):
            axes = grid.axes(*divmod(place, columns))
            axes.set_title(fit(name, grid.width, 7), y=1, pad=2.5, size=7)
            labelled = alone or place % columns == 0
            scale_y(axes, 100, "Items (%)" * labelled, [0, 50, 100] * labelled)
            _bars(axes, table[table["diversifier"] == name], lengths)
    return grid.figure


def stacks(x: np.ndarray, shares: np.ndarray, width: float) -> PolyCollection:
    """A stacked bar at each x, from a row of shares of the bow tie's parts."""
    tops = shares.cumsum(axis=1)
    middles = np.broadcast_to(x[:, None], shares.shape)
    xs = middles[..., None] + np.array([-1, 1, 1, -1]) * width / 2
    ys = tops[..., None] - shares[..., None] * np.array([1, 1, 0, 0])
    colors = np.broadcast_to(list(BOW_TIE_COLORS.values()), shares.shape)
    there = shares > 0
    boxes = list(np.stack([xs, ys], axis=-1)[there])
    return PolyCollection(boxes, facecolors=colors[there].tolist(), linewidths=0, zorder=2)


def _bars(axes: Axes, table: pd.DataFrame, lengths: np.ndarray) -> None:
    shares = 100 * bow_tie_sizes(table).to_numpy() / table[["items"]].to_numpy()
    axes.add_collection(stacks(lengths.searchsorted(table["n"]), shares, 0.88), autolim=False)
    places = sorted({0, *(tick - 1 for tick in whole_ticks(1, len(lengths)))})
    axes.set(xlim=(-0.6, len(lengths) - 0.4), xlabel="List length N")
    axes.set_xticks(places, lengths[places])
