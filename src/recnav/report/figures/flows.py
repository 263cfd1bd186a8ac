"""Figure 5: how items move between the bow tie's parts as lists grow."""

from itertools import pairwise
from math import ceil

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from recnav.io.stored.tables import rows_of
from recnav.report.figures.canvas import Figure
from recnav.report.figures.grid import Cell, Grid, columns_for, scale_y
from recnav.report.figures.looks import bow_tie_legend, bow_tie_sizes
from recnav.report.figures.shares import stacks
from recnav.report.figures.text import lists_of
from recnav.report.palette import BOW_TIE_COLORS
from recnav.settings.figures import Panel

_BAR = 0.16
_ALONG = np.linspace(0, 1, 24)
_EASED = (1 - np.cos(np.pi * _ALONG)) / 2


def flows_figure(
    reachability: pd.DataFrame,
    membership: pd.DataFrame,
    panels: list[Panel],
    lengths: list[int],
    diversifier: str = "none",
) -> Figure:
    """Bars of one diversifier's networks at these N, joined by a band for each move."""
    columns = columns_for(len(panels), 2)
    note = f"{lists_of(diversifier)}. A band has the colour of the part that its items come from."
    grid = Grid(ceil(len(panels) / columns), columns, Cell(height=1.45), bow_tie_legend(), note)
    plain = reachability[
        (reachability["diversifier"] == diversifier) & reachability["n"].isin(lengths)
    ]
    for place, panel in enumerate(panels):
        grid.heading(*divmod(place, columns), panel)
        axes, table = grid.axes(*divmod(place, columns)), rows_of(plain, panel)
        each = 100 / table["items"].iloc[0]
        axes.add_collection(
            stacks(np.arange(len(lengths)), bow_tie_sizes(table).to_numpy() * each, _BAR)
        )
        moves = rows_of(membership[membership["diversifier"] == diversifier], panel)
        for x, (n, next_n) in enumerate(pairwise(lengths)):
            _bands(axes, x, moves[(moves["n"] == n) & (moves["next_n"] == next_n)], each)
        scale_y(axes, 100, "Items (%)", [0, 25, 50, 75, 100])
        axes.set(xlim=(-_BAR, len(lengths) - 1 + _BAR), xlabel="List length N")
        axes.set_xticks(range(len(lengths)), list(map(str, lengths)))
    return grid.figure


def _bands(axes: Axes, x: int, moves: pd.DataFrame, each: float) -> None:
    parts = list(BOW_TIE_COLORS)
    shares = np.zeros((len(parts), len(parts)))
    for move in moves.itertuples():
        shares[parts.index(move.bow_tie), parts.index(move.next_bow_tie)] = move.items * each
    leaving = shares.cumsum().reshape(shares.shape)
    arriving = shares.T.cumsum().reshape(shares.shape).T
    xs = x + _BAR / 2 + _ALONG * (1 - _BAR)
    bands, colors = [], []
    for move in zip(*np.nonzero(shares), strict=True):
        top = leaving[move] + _EASED * (arriving[move] - leaving[move])
        bands.append(np.column_stack([[*xs, *xs[::-1]], [*top, *(top - shares[move])[::-1]]]))
        colors.append(BOW_TIE_COLORS[parts[move[0]]])
    if bands:
        axes.add_collection(PolyCollection(bands, facecolors=colors, alpha=0.5, linewidths=0))
