"""Panels in rows and columns under a legend, placed by arithmetic: layout engines are slow."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator

from recnav.report.figures.canvas import FAINT, MUTED, PAGE_WIDTH, SMALL, Figure
from recnav.report.figures.text import heading, width_of, wrap, write
from recnav.settings.figures import Panel

_LINE, _EDGE, _KEY, _TITLE = 0.145, 0.05, 0.38, 0.24


@dataclass(frozen=True)
class Cell:
    """The size of one panel's axes, and the room around them for labels, in inches."""

    height: float
    left: float = 0.42
    right: float = 0.08
    above: float = 0.24
    below: float = 0.32


class Grid:
    """A page-wide figure with a legend on top, rows of cells, and a note at the foot."""

    def __init__(
        self,
        rows: int,
        columns: int,
        cell: Cell,
        legend: Sequence[Artist] = (),
        note: str = "",
        margin: float = 0,
        title: str = "",
    ) -> None:
        """`margin` is more room at the left, for cells that share the first column's labels."""
        self.cell, self.margin, self.pitch = cell, margin, (PAGE_WIDTH - margin) / columns
        self.width = self.pitch - cell.left - cell.right
        per_line = _legend_columns(legend)
        legend_top = _EDGE + _TITLE * bool(title)
        self._top = legend_top + ceil(len(legend) / per_line) * _LINE
        note = wrap(note, PAGE_WIDTH - 2 * _EDGE, SMALL, 10)
        foot = self._row_top(rows) + _EDGE
        height = foot + len(note.splitlines()) * 0.112 + _EDGE
        self.figure = Figure((PAGE_WIDTH, height))
        write(self.figure, _EDGE, foot, note, size=SMALL, color=MUTED, va="top")
        if title:
            write(self.figure, _EDGE, _EDGE, title, size=10, weight="bold", va="top")
        if legend:
            self.figure.legend(
                handles=legend,
                loc="upper center",
                bbox_to_anchor=(0.5, 1 - legend_top / height),
                ncols=per_line,
                handlelength=2,
            )

    def axes(self, row: int, column: int) -> Axes:
        """Add the axes of one cell."""
        height = self.figure.get_figheight()
        left = self.margin + column * self.pitch + self.cell.left
        bottom = height - self._row_top(row + 1) + self.cell.below
        box = left / PAGE_WIDTH, bottom / height, self.width / PAGE_WIDTH, self.cell.height / height
        axes = self.figure.add_axes(box, autoscale_on=False)
        # Whatever Matplotlib places by itself, it measures all ticks for.
        axes.set_title("", y=1)
        axes.xaxis.set_label_coords(0.5, -0.175 / self.cell.height)
        axes.yaxis.set_label_coords(-0.27 / self.width, 0.5)
        return axes

    def heading(self, row: int, column: int, panel: Panel, more: str = "", span: int = 1) -> None:
        """Name the networks of a cell, or of `span` cells from it on."""
        x, y = column * self.pitch + _EDGE, self._row_top(row) + 0.16
        heading(self.figure, x, y, span * self.pitch - 2 * _EDGE, panel, more)

    def _row_top(self, row: int) -> float:
        return self._top + row * (self.cell.above + self.cell.height + self.cell.below)


def columns_for(cells: int, most: int) -> int:
    """At most `most` columns, and no more than the rows need.

    >>> columns_for(4, 5), columns_for(6, 5), columns_for(15, 5)
    (4, 3, 5)
    """
    return ceil(cells / ceil(cells / most))


def whole_ticks(low: float, high: float, most: int = 5) -> list[int]:
    """Round whole numbers in a range."""
    ticks = MaxNLocator(most, integer=True, steps=[1, 2, 5, 10]).tick_values(low, high)
    return sorted({round(tick) for tick in ticks if low <= round(tick) <= high})


def scale_y(axes: Axes, top: float, label: str, ticks: Sequence[float] | None = None) -> None:
    """An axis from 0 to `top`, with faint lines across."""
    if ticks is None:
        round_ticks = MaxNLocator(4, steps=[1, 2, 5, 10]).tick_values(0, top)
        ticks = [tick for tick in round_ticks if tick <= top]
    axes.set_ylim(0, top)
    axes.set_yticks(ticks, [f"{tick:g}" for tick in ticks])
    axes.set_ylabel(label)
    rule_lines(axes, ticks)


def rule_lines(axes: Axes, heights: Sequence[float]) -> None:
    """Faint lines behind the data."""
    lines = LineCollection(
        [[(0, y), (1, y)] for y in heights],
        transform=axes.get_yaxis_transform(),
        colors=FAINT,
        linewidths=0.4,
        zorder=0,
    )
    axes.add_collection(lines, autolim=False)


def _legend_columns(legend: Sequence[Artist]) -> int:
    """The fewest columns that give the fewest lines. Matplotlib fills one column after another."""
    widths = [width_of(str(entry.get_label()), 7) + _KEY for entry in legend]
    for lines in range(1, len(widths)):
        columns = np.array_split(widths, ceil(len(widths) / lines))
        if sum(map(max, columns)) <= PAGE_WIDTH:
            return len(columns)
    return 1
