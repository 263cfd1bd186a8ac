"""The reachability of all networks, merged into tables."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from recnav.reachability.components import BOW_TIE_NAMES, BowTie
from recnav.reachability.measures import Reachability
from recnav.settings.study import NetworkKey

Measured = Mapping[NetworkKey, Reachability]

_LEADING = (*NetworkKey._fields, "items", "largest_scc", "components", "clustering", "diameter")


def summary_table(measured: Measured, ratings: Mapping[str, np.ndarray]) -> pd.DataFrame:
    """One row a network. `ratings` holds each dataset's number of ratings an item."""
    table = pd.DataFrame(
        {
            **key._asdict(),
            **measures.summary,
            "scc_mean_ratings": _mean(ratings[key.dataset][measures.bow_tie == BowTie.SCC]),
            "out_mean_ratings": _mean(ratings[key.dataset][measures.bow_tie == BowTie.OUT]),
        }
        for key, measures in measured.items()
    )
    if "floors_met" in table:
        table = table.astype({"lists_below_floor": "Int64", "floors_met": "boolean"})
    return table[list(dict.fromkeys([*_LEADING, "relevance", *table.columns]))]


def component_size_table(measured: Measured) -> pd.DataFrame:
    """How many components of each size each network has."""
    sizes = {key: np.bincount(measures.component) for key, measures in measured.items()}
    return _distribution(sizes, "size", "components")


def eccentricity_table(measured: Measured) -> pd.DataFrame:
    """How many of the core's items, or of its sample, have each eccentricity."""
    depths = {key: m.eccentricity[m.eccentricity >= 0] for key, m in measured.items()}
    return _distribution(depths, "eccentricity", "items")


def membership_table(measured: Measured, milestones: list[int]) -> pd.DataFrame:
    """How many items go from one bow-tie class to another, from each N and each milestone on."""
    columns = [*NetworkKey._fields, "next_n", "bow_tie", "next_bow_tie", "items"]
    return pd.DataFrame(_moves(measured, milestones), columns=columns)


def _moves(measured: Measured, milestones: list[int]) -> Iterator[tuple[Any, ...]]:
    series: dict[tuple[str, ...], dict[int, np.ndarray]] = {}
    for key, measures in measured.items():
        series.setdefault(key[:3], {})[key.n] = measures.bow_tie
    for names, classes in series.items():
        steps = {*pairwise(sorted(classes)), *pairwise(sorted(set(classes) & set(milestones)))}
        for n, next_n in sorted(steps):
            counts = np.bincount(classes[n] * len(BowTie) + classes[next_n])
            for move in np.flatnonzero(counts):
                before, after = (BOW_TIE_NAMES[part] for part in divmod(move, len(BowTie)))
                yield *names, n, next_n, before, after, counts[move]


def _distribution(values: Mapping[NetworkKey, np.ndarray], value: str, count: str) -> pd.DataFrame:
    rows = [
        (*key, *pair)
        for key, each in values.items()
        for pair in zip(*np.unique(each, return_counts=True), strict=True)
    ]
    return pd.DataFrame(rows, columns=[*NetworkKey._fields, value, count])


def _mean(values: np.ndarray) -> float:
    return round(float(values.mean()), 3) if len(values) else np.nan
