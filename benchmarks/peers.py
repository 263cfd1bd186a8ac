"""The structural measures as one would write them with igraph or graph-tool.

As a script, it is the peer of `recnav audit`: python peers.py LINKS.csv OUT_FOLDER
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

Measures = dict[str, Any]


def igraph_eccentricities(size: int, edges: np.ndarray, core: np.ndarray) -> np.ndarray:
    import igraph

    graph = igraph.Graph(size, edges, directed=True)
    return np.array(graph.subgraph(np.flatnonzero(core)).eccentricity(mode="out"))


def graph_tool_eccentricities(size: int, edges: np.ndarray, core: np.ndarray) -> np.ndarray:
    from graph_tool import Graph
    from graph_tool.topology import shortest_distance

    inside = (np.cumsum(core) - 1)[edges[core[edges].all(axis=1)]]
    graph = Graph(int(core.sum()))
    graph.add_edge_list(inside)
    if graph.num_vertices() > 10_000:  # The matrix of distances would take gigabytes.
        return np.array([shortest_distance(graph, vertex).a.max() for vertex in graph.vertices()])
    distances = shortest_distance(graph)
    return np.array([distances[vertex].a.max() for vertex in graph.vertices()])


def structure(size: int, edges: np.ndarray, eccentricities: Any) -> tuple[Measures, pd.DataFrame]:
    """Neither library has the bow tie or this clustering, so igraph and SciPy make them."""
    import igraph
    from scipy import sparse

    graph = igraph.Graph(size, edges, directed=True)
    component = np.array(graph.connected_components("strong").membership)
    sizes = np.bincount(component)
    core = component == component[np.argmax(sizes[component])]

    def reached(starts: np.ndarray, mode: str) -> np.ndarray:
        extra = np.column_stack([np.full(starts.sum(), size), np.flatnonzero(starts)])
        joined = graph.copy()
        joined.add_vertex()
        joined.add_edges(extra if mode == "out" else extra[:, ::-1])
        return np.isin(np.arange(size), joined.subcomponent(size, mode))

    upstream, downstream = reached(core, "in") & ~core, reached(core, "out") & ~core
    from_in, to_out = reached(upstream, "out"), reached(downstream, "in")
    parts = {"scc": core, "in": upstream, "out": downstream, "tube": from_in & to_out}
    parts |= {"tl_in": from_in, "tl_out": to_out}
    bow_tie = np.select(list(parts.values()), list(parts), "other")
    links = sparse.csr_array((np.ones(len(edges)), edges.T), (size, size))
    lengths = links.sum(axis=1)
    clustering = ((links @ links) * links).sum(axis=1) / np.maximum(lengths * (lengths - 1), 1)
    eccentricity = np.full(size, -1)
    eccentricity[core] = eccentricities(size, edges, core)
    summary = {
        "largest_scc": int(core.sum()),
        "components": len(sizes),
        "clustering": round(float(clustering.mean()), 6),
        "diameter": int(eccentricity.max()),
        "mean_eccentricity": round(float(eccentricity[core].mean()), 6),
        **{part: int((bow_tie == part).sum()) for part in [*list(parts)[1:], "other"]},
    }
    items = {"bow_tie": bow_tie, "in_degree": graph.indegree(), "eccentricity": eccentricity}
    return summary, pd.DataFrame(items | {"component": component})


if __name__ == "__main__":
    table, out = pd.read_csv(sys.argv[1], dtype={"source": str, "target": str}), Path(sys.argv[2])
    codes, ids = pd.factorize(table[["source", "target"]].to_numpy().ravel(), sort=True)
    totals, per_item = structure(len(ids), codes.reshape(-1, 2), igraph_eccentricities)
    out.mkdir(exist_ok=True)
    (out / "summary.json").write_text(json.dumps(totals))
    per_item.set_index(ids).to_csv(out / "items.csv")
