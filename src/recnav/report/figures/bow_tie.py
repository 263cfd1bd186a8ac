"""Figure 4: the bow tie, with each part's area in proportion to its items."""

from math import ceil, pi, sqrt

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Circle, Polygon

from recnav.io.stored.tables import rows_of
from recnav.report.figures.canvas import MUTED, SMALL, Figure
from recnav.report.figures.grid import Cell, Grid, columns_for
from recnav.report.figures.looks import bow_tie_legend, bow_tie_sizes
from recnav.report.figures.text import lists_of
from recnav.report.palette import BOW_TIE_COLORS, BOW_TIE_MEANINGS
from recnav.report.wording import percent
from recnav.settings.figures import Panel

_WHOLE = 0.44  # the radius, in inches, of a circle that holds all items
_CORNER = sqrt(4 * pi / sqrt(27))  # how far the corners of an equally large triangle reach
_UPPER = {"in": -1.05, "scc": 0, "out": 1.05}
_LOWER = {"tl_in": -1.2, "tube": -0.2, "tl_out": 0.52, "other": 1.27}
_LINKS = [
    *[("in", "scc"), ("scc", "out"), ("in", "tube")],
    *[("tube", "out"), ("in", "tl_in"), ("tl_out", "out")],
]
_LABEL = 0.27


def bow_tie_figure(
    reachability: pd.DataFrame, panels: list[Panel], n: int, diversifier: str = "none"
) -> Figure:
    """One diversifier's network of each panel at one N."""
    table = reachability[(reachability["diversifier"] == diversifier) & (reachability["n"] == n)]
    sizes = [bow_tie_sizes(rows_of(table, panel)).iloc[0] for panel in panels]
    radii = pd.DataFrame([_WHOLE * np.sqrt(size / size.sum()) for size in sizes])
    upper = np.maximum(radii["scc"], radii[["in", "out"]].max(axis=1) * _CORNER * sqrt(3) / 2)
    lower = radii[list(_LOWER)].max(axis=1)
    drop = (upper + lower).max() + 0.3
    centres = {part: np.array([x, 0]) for part, x in _UPPER.items()}
    centres |= {part: np.array([x, -drop]) for part, x in _LOWER.items()}
    top, bottom = upper.max() + _LABEL, -drop - lower.max() - _LABEL
    columns = columns_for(len(panels), 2)
    note = f"{lists_of(diversifier)}. Areas are in proportion to the items. "
    note += "Arrows show which way links lead."
    cell = Cell(height=top - bottom, left=0, right=0, below=0.04)
    grid = Grid(ceil(len(panels) / columns), columns, cell, bow_tie_legend(BOW_TIE_MEANINGS), note)
    for place, panel in enumerate(panels):
        grid.heading(*divmod(place, columns), panel, f", N = {n}")
        axes = grid.axes(*divmod(place, columns))
        axes.set(xlim=(-grid.width / 2, grid.width / 2), ylim=(bottom, top))
        axes.set_axis_off()
        radius, size = radii.iloc[place], sizes[place]
        for start, end in _LINKS:
            if size[start] and size[end]:
                _arrow(axes, centres[start], centres[end], radius[start], radius[end])
        for part, centre in centres.items():
            reach = _shape(axes, part, centre, radius[part]) + 0.03
            text = f"{part.upper()}\n{size[part]:,} ({percent(size[part] / size.sum())})"
            y, side = (reach, "bottom") if part in _UPPER else (-drop - reach, "top")
            axes.text(centre[0], y, text, ha="center", va=side, size=SMALL)
    return grid.figure


def _shape(axes: Axes, part: str, centre: np.ndarray, radius: float) -> float:
    """Draw a part, and give half its height. The wings are triangles that point at the core."""
    color = BOW_TIE_COLORS[part]
    if radius == 0:
        axes.plot(*centre, marker="x", markersize=3, markeredgewidth=0.6, color=MUTED)
        return 0.03
    if part not in {"in", "out"}:
        axes.add_artist(Circle(tuple(centre), radius, color=color, zorder=3, clip_on=False))
        return radius
    angles = np.array([0, 2, 4]) * pi / 3 + (pi if part == "out" else 0)
    corners = radius * _CORNER * np.column_stack([np.cos(angles), np.sin(angles)])
    axes.add_artist(Polygon(centre + corners, color=color, zorder=3, clip_on=False))
    return corners[:, 1].max()


def _arrow(axes: Axes, start: np.ndarray, end: np.ndarray, first: float, last: float) -> None:
    """A line between two parts, with its head midway between their rims."""
    length = np.hypot(*(end - start))
    heading = (end - start) / length
    tip = start + heading * ((length + first * 1.4 - last) / 2 + 0.03)
    axes.plot(*np.column_stack([start, end]), color="#999999", linewidth=0.6)
    wings = np.array([-heading[1], heading[0]]) * 0.025
    head = [tip, tip - heading * 0.07 + wings, tip - heading * 0.07 - wings]
    axes.add_artist(Polygon(head, color=MUTED, zorder=4))
