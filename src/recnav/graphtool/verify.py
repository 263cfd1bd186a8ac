"""Components, bow tie and eccentricities by graph-tool alone, against the stored ones.

Nothing here may import the code that it checks, not even the Network type.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from recnav.graphtool.library import graph_tool


def differences(
    links: pd.DataFrame, stored: pd.DataFrame, row: Mapping[str, Any], most: int, seed: int
) -> tuple[list[str], int]:
    """What differs from a network's table of items and from its row of reachability.csv.

    Also how many eccentricities were recomputed: all that are stored or, of more than `most`, a
    sample with the largest.
    """
    gt = graph_tool()
    stored = stored.sort_values("item", ignore_index=True)
    ids = pd.Index(stored["item"])
    edges = np.column_stack([ids.get_indexer(links[end]) for end in ("source", "target")])
    if (edges < 0).any():
        return ["a link names an item that was not measured"], 0
    graph = gt.Graph(len(ids))
    graph.add_edge_list(edges)
    labels, sizes = gt.label_components(graph, directed=True)
    component = np.array(labels.a)
    core = component == component[np.argmax(sizes[component])]
    parts = _bow_tie(gt, edges, core)

    depths = stored["eccentricity"].to_numpy(float, na_value=np.nan)
    has_depth = ~np.isnan(depths)
    starts = np.flatnonzero(has_depth & core)
    if len(starts) > most:
        sample = np.random.default_rng(abs(seed)).choice(starts, most - 1, replace=False)
        starts = np.union1d(sample, [starts[depths[starts].argmax()]])
    expected = depths.copy()
    expected[starts] = _eccentricities(gt, graph, core, starts)

    wrong_items = {
        "component": _first_member(component) != _first_member(stored["component"].to_numpy()),
        "bow-tie class": parts != stored["bow_tie"].to_numpy(),
        "eccentricity": (has_depth & (~core | (expected != depths)))
        | (core & ~has_depth & (not row["eccentricity_sampled"])),
    }
    totals = {
        "items": len(ids),
        "components": len(sizes),
        "largest_scc": core.sum(),
        "diameter": int(expected[starts].max(initial=0)),
        **{x: (parts == x).sum() for x in ("in", "out", "tube", "tl_in", "tl_out", "other")},
    }
    faults = [
        f"the {what} of {wrong.sum()} items differs, first of {ids[wrong.argmax()]!r}"
        for what, wrong in wrong_items.items()
        if wrong.any()
    ]
    faults += [
        f"{x} is {row[x]}, but graph-tool finds {n}" for x, n in totals.items() if row[x] != n
    ]
    return faults, len(starts)


def _bow_tie(gt: Any, edges: np.ndarray, core: np.ndarray) -> np.ndarray:
    def reached(starts: np.ndarray, along: np.ndarray) -> np.ndarray:
        root = len(starts)
        graph = gt.Graph(root + 1)
        graph.add_edge_list(along)
        graph.add_edge_list(np.column_stack([np.full(starts.sum(), root), np.flatnonzero(starts)]))
        return gt.label_out_component(graph, graph.vertex(root)).a[:root].astype(bool)

    back = np.ascontiguousarray(edges[:, ::-1])
    upstream, downstream = reached(core, back) & ~core, reached(core, edges) & ~core
    from_in, to_out = reached(upstream, edges), reached(downstream, back)
    parts = np.full(len(core), "other", dtype=object)
    parts[to_out], parts[from_in], parts[from_in & to_out] = "tl_out", "tl_in", "tube"
    parts[downstream], parts[upstream], parts[core] = "out", "in", "scc"
    return parts


def _eccentricities(gt: Any, graph: Any, core: np.ndarray, starts: np.ndarray) -> list[int]:
    # No shortest path between two items of a component leaves it.
    return [gt.shortest_distance(graph, start).a[core].max() for start in starts]


def _first_member(labels: np.ndarray) -> np.ndarray:
    _, firsts, inverse = np.unique(labels, return_index=True, return_inverse=True)
    return firsts[inverse]
