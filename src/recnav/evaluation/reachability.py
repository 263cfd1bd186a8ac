"""Measure a network, and merge the measures of many into tables."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from recnav.catalog import Catalog
from recnav.network import Network
from recnav.reachability.components import BOW_TIE_NAMES, BowTie
from recnav.reachability.measures import Reachability, measure
from recnav.reachability.relevance import against_floors, relevance
from recnav.settings.base import NetworkKey
from recnav.settings.measures import EccentricitySettings

Measured = Mapping[NetworkKey, Reachability]

_LEADING = (*NetworkKey._fields, "items", "largest_scc", "components", "clustering", "diameter")


def measure_network(
    network: Network,
    n: int,
    baseline: Network | None,
    floors: tuple[float, float] | None,
    eccentricity: EccentricitySettings,
    seed: int,
    threads: int,
) -> Reachability:
    """All measures of lists that are meant to have n links. Relevance needs a baseline."""
    measures = measure(network, eccentricity, seed, threads)
    summary = measures.summary
    if baseline:
        summary |= (
            against_floors(network, baseline, *floors) if floors else relevance(network, baseline)
        )
    summary["short_lists"] = int((network.lengths < n).sum())
    if baseline:
        summary["bridges"] = int(network.bridge.sum())
    return measures


def item_frame(measures: Reachability, catalog: Catalog) -> pd.DataFrame:
    """The measures of each item, in the catalogue's order."""
    eccentricity = pd.arrays.IntegerArray(measures.eccentricity, measures.eccentricity < 0)
    return catalog.items[["item"]].assign(
        bow_tie=pd.array(BOW_TIE_NAMES, "str").take(measures.bow_tie),
        in_degree=measures.in_degree,
        component=measures.component,
        eccentricity=eccentricity,
    )


def reachability_tables(
    measured: Measured, ratings: Mapping[str, np.ndarray], milestones: list[int]
) -> dict[str, pd.DataFrame]:
    """The four tables, by name."""
    return {
        "reachability": summary_table(measured, ratings),
        "component_sizes": component_size_table(measured),
        "eccentricities": eccentricity_table(measured),
        "membership": membership_table(measured, milestones),
    }


def summary_table(measured: Measured, ratings: Mapping[str, np.ndarray]) -> pd.DataFrame:
    """One row per network. `ratings` holds each dataset's number of ratings per item."""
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
    return table.reindex(columns=list(dict.fromkeys([*_LEADING, "relevance", *table.columns])))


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
        series.setdefault((*key.panel, key.diversifier), {})[key.n] = measures.bow_tie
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
