"""Figure 2: components and clustering over N, and eccentricities at one N."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter

from recnav.io.stored.tables import rows_of
from recnav.report.figures.canvas import Figure
from recnav.report.figures.grid import Cell, Grid, rule_lines, scale_y, whole_ticks
from recnav.report.figures.looks import Look, diversifier_legend
from recnav.settings.figures import Panel


def reachability_figure(
    reachability: pd.DataFrame,
    eccentricities: pd.DataFrame,
    panels: list[Panel],
    looks: Mapping[str, Look],
    n: int,
) -> Figure:
    """A row for each panel. Each column has one scale, but for the distributions' height."""
    table = reachability.assign(core=100 * reachability["largest_scc"] / reachability["items"])
    eccentricities = eccentricities[eccentricities["n"] == n]
    longest = eccentricities["eccentricity"].max() + 1
    sampled = table.loc[table["n"] == n, "eccentricity_sampled"].any()
    note = "Eccentricities of the largest cores come from a random sample of their items."
    legend = diversifier_legend(looks, markersize=3)
    grid = Grid(
        len(panels), 4, Cell(height=0.98, left=0.43, right=0.09), legend, note if sampled else ""
    )
    for row, panel in enumerate(panels):
        grid.heading(row, 0, panel, span=4)
        core, components, clustering, depths = (grid.axes(row, column) for column in range(4))
        scale_y(core, 103, "Largest SCC (%)", [0, 25, 50, 75, 100])
        _scale_counts(components, table["components"].max(), "Components")
        scale_y(clustering, max(table["clustering"].max() * 1.08, 0.21), "Clustering")
        series = dict(list(rows_of(table, panel).groupby("diversifier", observed=True)))
        for axes, measure in (core, "core"), (components, "components"), (clustering, "clustering"):
            _scale_lengths(axes, table["n"].min(), table["n"].max())
            _lines(axes, {name: (rows["n"], rows[measure]) for name, rows in series.items()}, looks)
        _distributions(depths, rows_of(eccentricities, panel), looks)
        depths.set(xlim=(0, longest), xticks=whole_ticks(0, longest))
        depths.set_xlabel(f"Eccentricity, N = {n}")
    return grid.figure


def _lines(axes: Axes, lines: Mapping[str, tuple], looks: Mapping[str, Look]) -> None:
    for name, (x, y) in lines.items():
        axes.plot(
            np.asarray(x),
            np.asarray(y),
            **looks[name]._asdict(),
            markersize=2.5 if len(x) <= 6 else 0,
            clip_on=False,
            zorder=4 if name == next(iter(looks)) else 3,
        )


def _distributions(axes: Axes, rows: pd.DataFrame, looks: Mapping[str, Look]) -> None:
    lines = {}
    for name, counts in rows.groupby("diversifier", observed=True):
        shares = np.bincount(counts["eccentricity"], 100 * counts["items"] / counts["items"].sum())
        first = max(counts["eccentricity"].min() - 1, 0)
        lines[name] = np.arange(first, len(shares) + 1), np.append(shares[first:], 0)
    scale_y(axes, 1.05 * max(y.max() for _, y in lines.values()), "Items of SCC (%)")
    for name, (x, y) in lines.items():
        axes.plot(x, y, color=looks[name].color, linestyle=looks[name].linestyle)


def _scale_lengths(axes: Axes, low: int, high: int) -> None:
    ticks = [low, *(tick for tick in whole_ticks(low, high) if tick > low + (high - low) / 8)]
    axes.set(xlim=(low - 0.5, high + 0.5), xticks=ticks, xlabel="List length N")


def _scale_counts(axes: Axes, most: int, label: str) -> None:
    decades = int(np.log10(most))
    ticks = [10**power for power in range(0, decades + 1, 1 + decades // 5)]
    axes.set_yscale("function", functions=(lambda y: np.log10(np.maximum(y, 0.1)), lambda y: 10**y))
    axes.set(ylim=(0.8, most * 1.3), ylabel=label)
    axes.set_yticks(ticks, list(map(EngFormatter(sep=""), ticks)))
    rule_lines(axes, ticks)
