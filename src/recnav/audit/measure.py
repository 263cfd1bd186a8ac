"""The second step of an audit: all the numbers."""

import logging
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from recnav.audit.remarks import remarks
from recnav.audit.visitors import best_knowledge, point_to_point, simulate
from recnav.catalog import Catalog
from recnav.errors import spelled
from recnav.evaluation.reachability import item_frame, measure_network
from recnav.io.inputs.lists import Lists
from recnav.io.inputs.load import Inputs
from recnav.reachability.measures import Reachability
from recnav.reachability.structure import closed_traps, depths_from, growth
from recnav.settings.audit import EvaluationSettings

logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Measured:
    """One input's lists and what was found in them."""

    lists: Lists
    reach: Reachability
    trapped: np.ndarray
    click_depth: np.ndarray
    """-1 where no entry page leads."""
    growth: pd.DataFrame
    summary: dict[str, Any]


@dataclass(frozen=True, eq=False)
class Measurements:
    """All inputs of an audit, over the same items and missions."""

    catalog: Catalog
    measured: list[Measured]
    settings: EvaluationSettings

    @property
    def is_comparison(self) -> bool:
        return len(self.measured) > 1

    def importance(self, measured: Measured) -> np.ndarray:
        """How much each item matters: its weight if it has one, else its links in."""
        items = self.catalog.items
        return items["weight"].to_numpy() if "weight" in items else measured.reach.in_degree


def measure_inputs(inputs: Inputs, settings: EvaluationSettings, threads: int = 1) -> Measurements:
    """Measure each input's lists, and send the same visitors through all."""
    entries = inputs.catalog.positions(settings.entries, "entry page")
    navigation = simulate(inputs, settings, threads)
    # One knowledge heads all inputs, so that their success can be compared.
    knowledge = best_knowledge(navigation[0])
    measured, table = [], inputs.catalog.item_table
    of_items = [f"{table.name}: {note}" for note in table.notes] if table else []
    for lists, rows in zip(inputs.lists, navigation, strict=True):
        logger.info("Measuring the reachability of %s", lists.name)
        network = lists.network
        n = int(network.lengths.max())
        reach = measure_network(
            network, n, None, None, settings.eccentricity, settings.seed, threads
        )
        trapped = closed_traps(network, reach.component)
        depth = depths_from(network, entries)
        logger.info("Measuring shorter and longer lists of %s", lists.name)
        curve = growth(lists.uncut, n, settings.growth_up_to)
        summary = {
            "n": n,
            **reach.summary,
            "traps": len(np.unique(reach.component[trapped])),
            "trapped": int(trapped.sum()),
            "self_links_dropped": lists.self_links,
            "repeats_dropped": lists.repeats,
            **(_depth_summary(depth) if len(entries) else {}),
            **_weight_summary(inputs.catalog, reach, depth if len(entries) else None),
            "success": point_to_point(rows)[knowledge]["success"],
            "success_knowledge": knowledge,
            "missions": settings.missions,
            "seed": settings.seed,
            "notes": [spelled(note, "command") for note in [*remarks(lists), *of_items]],
            "navigation": rows,
            "growth": curve.to_dict("records"),
        }
        measured.append(Measured(lists, reach, trapped, depth, curve, summary))
    return Measurements(inputs.catalog, measured, settings)


def items_frame(catalog: Catalog, measured: Measured) -> pd.DataFrame:
    """One row per item, sorted by id."""
    frame = item_frame(measured.reach, catalog)
    frame["click_depth"] = pd.arrays.IntegerArray(measured.click_depth, measured.click_depth < 0)
    frame["out_degree"] = measured.lists.network.lengths
    frame["trapped"] = measured.trapped
    return frame.join(catalog.items.filter(["title", "weight"]))


def _depth_summary(depth: np.ndarray) -> dict[str, Any]:
    reached = depth[depth >= 0]
    return {
        "entries": int((depth == 0).sum()),
        "unreachable_from_entries": len(depth) - len(reached),
        "median_click_depth": int(np.quantile(reached, 0.5, method="inverted_cdf")),
        "max_click_depth": int(reached.max()),
    }


def _weight_summary(
    catalog: Catalog, reach: Reachability, depth: np.ndarray | None
) -> dict[str, float]:
    """The share of all weight that lies on some sets of items."""
    if "weight" not in catalog.items or not (weight := catalog.items["weight"].to_numpy()).any():
        return {}
    weight = weight / weight.max()  # Their sum could overflow.
    sets = {"weight_in_scc": reach.component == 0, "weight_of_orphans": reach.in_degree == 0}
    if depth is not None:
        sets["weight_unreachable_from_entries"] = depth < 0
    return {key: round(float(weight[mask].sum() / weight.sum()), 6) for key, mask in sets.items()}
