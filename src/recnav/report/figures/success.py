"""Figures 7 to 9: success in one scenario, step by step and at the end."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import ceil
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from recnav.report.figures.canvas import MUTED, SMALL, Figure, notice
from recnav.report.figures.grid import Cell, Grid, columns_for, scale_y, whole_ticks
from recnav.report.figures.looks import Look, diversifier_legend
from recnav.report.figures.text import label_of
from recnav.report.wording import SCENARIOS
from recnav.settings.figures import Panel

_NETWORK = ["dataset", "algorithm", "n", "diversifier"]
_BOUNDS = {"random": "^", "optimal": "v"}
_BAND = "#EFEFEF"
# In inches: the room for each final value, and the gap before the first.
_SLOT, _GAP = 0.225, 0.1
_MOST_SIDE_BY_SIDE = 7


def best_runs(runs: pd.DataFrame, knowledge: Sequence[str]) -> pd.DataFrame:
    """Each network's most successful run with one of these kinds of knowledge.

    A network that has none of them takes its best other kind, and a circular one or a bound only
    for want of any other. Of equally good runs, the first counts.
    """
    standing = np.select(
        [runs["knowledge"].isin(knowledge), runs["knowledge"].isin(_BOUNDS), runs["circular"]],
        [0, 3, 2],
        1,
    )
    ranked = runs.assign(standing=standing, failure=-runs["success"])
    ranked = ranked.sort_values(["standing", "failure"], kind="stable")
    return runs.loc[ranked.drop_duplicates(_NETWORK).index].sort_index()


def success_figure(
    runs: pd.DataFrame,
    curves: pd.DataFrame,
    scenario: str,
    panels: list[Panel],
    looks: Mapping[str, Look],
    knowledge: Sequence[str],
    confidence: float,
    number: int | None = None,
) -> Figure:
    """From one scenario's and one walker's rows of the navigability and success-by-step tables."""
    name = scenario.replace("_", "-").capitalize()
    if runs.empty:
        return notice(f"{name} was not simulated: the study or its catalogues do not allow it.")
    best, baseline = best_runs(runs, knowledge), next(iter(looks))
    letters = _abbreviations(sorted(best["knowledge"].unique()))
    shown = set(zip(runs["dataset"], runs["algorithm"], strict=True))
    cells = list(product([p for p in panels if p.key in shown], sorted(runs["n"].unique())))
    left_out = [label_of(panel) for panel in panels if panel.key not in shown]
    note = _note(name, runs, best, knowledge, letters, confidence, left_out, baseline)
    slot = min(_SLOT, 5 / len(looks))
    columns = 1 if len(looks) > _MOST_SIDE_BY_SIDE else columns_for(len(cells), 2)
    title = (
        f"Figure {number}. " * bool(number)
        + ": ".join([name, *SCENARIOS.get(scenario, ())[:1]]).capitalize()
    )
    cell = Cell(height=1.15, above=0.33)
    grid = Grid(ceil(len(cells) / columns), columns, cell, _legend(looks, runs), note, title=title)
    steps = {
        key: 100 * rows.to_numpy()
        for key, rows in curves.groupby([*_NETWORK, "knowledge"], observed=True)["success"]
    }
    finals = {tuple(getattr(run, key) for key in _NETWORK): run for run in best.itertuples()}
    last = int(curves["step"].max())
    per_inch = last / (grid.width - _GAP - slot * len(looks))
    places = last + per_inch * (_GAP + slot * (np.arange(len(looks)) + 0.5))
    for place, (panel, n) in enumerate(cells):
        grid.heading(*divmod(place, columns), panel, f", N = {n}")
        axes = grid.axes(*divmod(place, columns))
        _scale(axes, last, per_inch * grid.width, places.mean(), cell.height)
        low, high = (steps.get((*panel.key, n, baseline, bound)) for bound in _BOUNDS)
        if low is not None and high is not None:
            axes.fill_between(np.arange(last + 1), low, high, color=_BAND, linewidth=0, zorder=-1)
        walked = {}
        for x, (diversifier, look) in zip(places, looks.items(), strict=True):
            key = (*panel.key, n, diversifier)
            if run := finals.get(key):
                axes.plot(
                    steps[*key, run.knowledge], c=look.color, ls=look.linestyle, clip_on=False
                )
                bounds = {b: steps[*key, b][-1] for b in _BOUNDS if (*key, b) in steps}
                _final(axes, x, run, bounds, look)
                walked[x] = run
        _name_knowledge(axes, walked, letters)
    return grid.figure


def _scale(axes: Axes, last: int, right: float, finals: float, height: float) -> None:
    scale_y(axes, 100, "Success (%)", [0, 25, 50, 75, 100])
    axes.set(xlim=(0, right), xticks=whole_ticks(0, last), xlabel="Steps")
    axes.spines["bottom"].set_bounds(0, last)
    axes.xaxis.set_label_coords(last / right / 2, -0.175 / height)
    axes.text(finals, -17.5 / height, "Final", size=7, ha="center", va="top")


def _final(axes: Axes, x: float, run: Any, bounds: dict[str, float], look: Look) -> None:
    """The final success with its interval, between the bounds, and in figures below."""
    style: dict[str, Any] = {"color": look.color, "clip_on": False, "zorder": 4}
    span = [100 * run.success, *bounds.values()]
    axes.plot([x, x], [min(span), max(span)], linewidth=0.4, **style)
    for bound, y in bounds.items():
        axes.plot(x, y, _BOUNDS[bound], markersize=2.8, mfc="white", mew=0.5, **style)
    axes.plot([x, x], [100 * run.ci_low, 100 * run.ci_high], marker="_", ms=7, mew=0.6, **style)
    axes.plot(x, 100 * run.success, look.marker, markersize=3, mew=0, **style)
    axes.text(x, -4.1, f"{100 * run.success:.0f}", size=SMALL, ha="center", va="top")


def _name_knowledge(axes: Axes, runs: dict[float, Any], letters: dict[str, str]) -> None:
    """Above the final values: one word if they all share their knowledge, else a letter each."""
    names = {run.knowledge + "†" * run.circular for run in runs.values()}
    if len(names) == 1:
        x, side = (
            (np.mean(list(runs)), "center") if len(runs) > 3 else (axes.get_xlim()[1], "right")
        )
        axes.text(float(x), 105, names.pop(), size=SMALL, ha=side, color=MUTED)
        return
    for x, run in runs.items():
        letter = letters[run.knowledge] + "†" * run.circular
        axes.text(x, 105, letter, size=SMALL, ha="center", color=MUTED)


def _abbreviations(names: list[str]) -> dict[str, str]:
    """Each name's initial, numbered where several share it."""
    initials = [name[0].lower() for name in names]
    return {
        name: initial + str(initials[: place + 1].count(initial)) * (initials.count(initial) > 1)
        for place, (name, initial) in enumerate(zip(names, initials, strict=True))
    }


def _legend(looks: Mapping[str, Look], runs: pd.DataFrame) -> list[Line2D | Patch]:
    style: dict[str, Any] = {"color": MUTED, "mfc": "white", "mew": 0.6, "ms": 4, "ls": ""}
    bounds = [
        Line2D([], [], marker=marker, label=f"{bound} knowledge", **style)
        for bound, marker in reversed(_BOUNDS.items())
        if (runs["knowledge"] == bound).any()
    ]
    return [*diversifier_legend(looks, markersize=3), *bounds]


def _note(
    name: str,
    runs: pd.DataFrame,
    best: pd.DataFrame,
    knowledge: Sequence[str],
    letters: dict[str, str],
    confidence: float,
    left_out: list[str],
    baseline: str,
) -> str:
    simulated = set(runs["knowledge"])
    kinds = dict.fromkeys([*(kind for kind in knowledge if kind in simulated), *letters])
    mixed = best.groupby(_NETWORK[:-1])["knowledge"].nunique().max() > 1
    named = [f"{kind} ({letters[kind]})" if mixed and kind in letters else kind for kind in kinds]
    plain = "no diversifier" if baseline == "none" else baseline
    sentences = [
        f"{name}, {best['missions'].max():,} missions, {best['walker'].iloc[0]} walker.",
        f"Each network has the best knowledge of {', '.join(named)}, named above its final value.",
        f"Whiskers are {100 * confidence:g}% intervals.",
        f"Grey spans random to optimal knowledge with {plain}." * (simulated >= {*_BOUNDS}),
        "† Circular: the goals or the links were made from this knowledge."
        * bool(best["circular"].any()),
        f"No such missions on {'; '.join(left_out)}." * bool(left_out),
    ]
    return " ".join(filter(None, sentences))
