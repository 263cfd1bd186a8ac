"""Figure 6: one simulated walk in each scenario, page by page."""

from math import ceil
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from recnav.report.figures.canvas import INK, MUTED, SMALL, Figure, notice
from recnav.report.figures.grid import Cell, Grid, columns_for
from recnav.report.figures.text import drawable, fit, lists_of, title_of
from recnav.report.wording import percent
from recnav.settings.figures import Panel

_LINE = 0.15
_MARKS: dict[str, dict[str, Any]] = {
    "start": {"marker": "s", "ms": 4.5, "color": INK},
    "click": {"marker": "o", "ms": 3.5, "color": MUTED},
    "back": {"marker": "o", "ms": 3.5, "color": MUTED, "mfc": "white"},
    "search": {"marker": "D", "ms": 3.5, "color": MUTED, "mfc": "white"},
    "find": {"marker": "*", "ms": 8, "color": "#AA3377"},
}
_MEANINGS = {"back": "step back", "search": "jump by search", "find": "target found"}


def walks_figure(
    walks: pd.DataFrame, panel: Panel, n: int, most_steps: int, diversifier: str = "none"
) -> Figure:
    """From the table of `example_walks`."""
    if walks.empty:
        return notice("No walks were simulated: the catalogue allows no scenario or knowledge.")
    scenarios = list(walks.groupby("scenario", sort=False))
    columns = columns_for(len(scenarios), 3)
    goals = max(len(steps["goals"].iloc[0]) for _, steps in scenarios)
    cut = walks["step"].max() > most_steps
    lines = 2.6 + goals + min(walks["step"].max(), most_steps) + 1 + cut
    legend = [
        Line2D([], [], ls="", mew=0.6, label=_MEANINGS.get(move, move), **mark)
        for move, mark in _MARKS.items()
        if (walks["move"] == move).any()
    ]
    note = (
        f"{lists_of(diversifier)}, {walks['walker'].iloc[0]} walker, "
        f"{walks['knowledge'].iloc[0]} knowledge."
        f" These walks are not typical: each is the longest that completed its mission within"
        f" {most_steps} steps or, if none did, the one that got furthest."
    )
    note += " † Circular: the goals were made from this knowledge." * bool(walks["circular"].any())
    cell = Cell(height=lines * _LINE, left=0.05, right=0.05, below=0)
    grid = Grid(ceil(len(scenarios) / columns), columns, cell, legend, note)
    grid.heading(0, 0, panel, f", N = {n}", span=columns)
    for place, (_, steps) in enumerate(scenarios):
        axes = grid.axes(*divmod(place, columns))
        axes.set(xlim=(0, grid.width), ylim=(lines - 0.5, -0.5))
        axes.set_axis_off()
        _mission(axes, steps.iloc[0], grid.width)
        _steps(axes, steps, 2.6 + goals, most_steps, grid.width)
    return grid.figure


def _mission(axes: Axes, mission: pd.Series, room: float) -> None:
    name = mission["scenario"].replace("_", "-").capitalize() + " †" * bool(mission["circular"])
    axes.text(0, 0, name, va="center", weight="bold", size=7)
    lines = [f"{percent(mission['completed'])} of all missions are completed"]
    lines += [drawable(goal) for goal in mission["goals"]]
    for y, line in enumerate(lines, 1):
        axes.text(0, y, fit(line, room, SMALL), va="center", size=SMALL, color=MUTED)


def _steps(axes: Axes, steps: pd.DataFrame, top: float, most: int, room: float) -> None:
    shown = steps[steps["step"] <= most]
    axes.plot([0.25, 0.25], [top, top + len(shown) - 1], color="#AAAAAA", linewidth=0.7)
    for move, rows in shown.groupby("move"):
        axes.plot([0.25] * len(rows), top + rows["step"].to_numpy(), ls="", mew=0.6, **_MARKS[move])
    for step in shown.itertuples():
        y, found = top + step.step, step.move == "find"
        axes.text(0.14, y, str(step.step), ha="right", va="center", size=SMALL, color=MUTED)
        title = fit(title_of(step.item, step.title), (room - 0.36) / (1 + 0.15 * found), 7)
        color = MUTED if step.move == "back" else INK
        axes.text(0.36, y, title, va="center", size=7, color=color, weight=400 + 300 * found)
    if more := len(steps) - len(shown):
        axes.text(0.36, top + len(shown), f"and {more} more", va="center", size=7, color=MUTED)
