"""The second step of an audit: all the numbers."""

import logging
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from recnav.audit.inputs.items import Items
from recnav.audit.inputs.lists import Lists
from recnav.audit.inputs.load import Inputs
from recnav.audit.structure import closed_traps, depths_from, growth
from recnav.audit.visitors import best_knowledge, point_to_point, simulate
from recnav.reachability.files import item_table
from recnav.reachability.measures import Reachability, measure
from recnav.settings.audit import AuditSettings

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

    items: Items
    measured: list[Measured]
    settings: AuditSettings

    @property
    def is_comparison(self) -> bool:
        return len(self.measured) > 1


def measure_inputs(inputs: Inputs, settings: AuditSettings, threads: int = 1) -> Measurements:
    """Measure each input's lists, and send the same visitors through all."""
    entries = inputs.items.positions(settings.entries, "entry page")
    navigation = simulate(inputs, settings, threads)
    # One knowledge heads all inputs, so that their success can be compared.
    knowledge = best_knowledge(navigation[0])
    measured = []
    for lists, rows in zip(inputs.lists, navigation, strict=True):
        logger.info("Measuring the reachability of %s", lists.name)
        network = lists.network
        reach = measure(network, settings.eccentricity, settings.seed, threads)
        trapped = closed_traps(network, reach.component)
        depth = depths_from(network, entries)
        n = int(network.lengths.max())
        logger.info("Measuring shorter and longer lists of %s", lists.name)
        curve = growth(lists.uncut, n, settings.growth_up_to)
        summary = {
            "n": n,
            **reach.summary,
            "short_lists": int((network.lengths < n).sum()),
            "traps": len(np.unique(reach.component[trapped])),
            "trapped": int(trapped.sum()),
            "self_links_dropped": lists.self_links,
            "repeats_dropped": lists.repeats,
            **(_depth_summary(depth) if len(entries) else {}),
            **_weight_summary(inputs.items, reach, depth if len(entries) else None),
            "success": point_to_point(rows)[knowledge]["success"],
            "success_knowledge": knowledge,
            "missions": settings.missions,
            "seed": settings.seed,
            "navigation": rows,
            "growth": curve.to_dict("records"),
        }
        measured.append(Measured(lists, reach, trapped, depth, curve, summary))
    return Measurements(inputs.items, measured, settings)


def items_frame(items: Items, measured: Measured) -> pd.DataFrame:
    """One row an item, sorted by id."""
    frame = item_table(measured.reach, items.ids).to_pandas()
    frame["eccentricity"] = frame["eccentricity"].astype("Int32")
    frame["click_depth"] = pd.arrays.IntegerArray(measured.click_depth, measured.click_depth < 0)
    frame["out_degree"] = measured.lists.network.lengths
    frame["trapped"] = measured.trapped
    return frame.join(items.frame.filter(["title", "weight"]))


def _depth_summary(depth: np.ndarray) -> dict[str, Any]:
    reached = depth[depth >= 0]
    return {
        "entries": int((depth == 0).sum()),
        "unreachable_from_entries": len(depth) - len(reached),
        "median_click_depth": int(np.quantile(reached, 0.5, method="inverted_cdf")),
        "max_click_depth": int(reached.max()),
    }


def _weight_summary(
    items: Items, reach: Reachability, depth: np.ndarray | None
) -> dict[str, float]:
    """The share of all weight that lies on some sets of items."""
    if "weight" not in items.frame or not (weight := items.frame["weight"].to_numpy()).any():
        return {}
    sets = {"weight_in_scc": reach.component == 0, "weight_of_orphans": reach.in_degree == 0}
    if depth is not None:
        sets["weight_unreachable_from_entries"] = depth < 0
    return {key: round(float(weight[mask].sum() / weight.sum()), 6) for key, mask in sets.items()}
