"""Finished lists from tables, matrices and other libraries' graphs."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from recnav._kernels.sparse import checked_matrix
from recnav.api.catalogs import warn_of
from recnav.api.networks import RecommendationNetwork
from recnav.catalog import Catalog
from recnav.errors import InputError
from recnav.ids import as_text
from recnav.io.inputs.lists import to_lists
from recnav.io.inputs.load import Ids, Source, gather_items, read_raw, read_row_ids
from recnav.io.inputs.raw import RawLinks, is_unique
from recnav.settings.base import checked
from recnav.settings.inputs import InputSettings
from recnav.settings.method import method

_Graph = tuple[pd.DataFrame, pd.DataFrame]
"""Nodes with their `item`, and links whose `source` and `target` are rows of the nodes."""


def as_network(
    links: Source | Any,
    items: Source | None = None,
    *,
    catalog: Catalog | None = None,
    ids: Ids | None = None,
    top: int | None = None,
    format: Mapping[str, Any] | None = None,
    items_format: Mapping[str, Any] | None = None,
) -> RecommendationNetwork:
    """Take finished lists as a network. Self-links and repeats are dropped, with a warning.

    Parameters
    ----------
    links : table, square matrix, or graph of NetworkX, igraph or graph-tool
        Each stored entry of a matrix is a link from its row. An undirected edge is two links.
        Lists are ordered by `rank`, else by `similarity`, `score` or `weight`, highest first.
    items : table, optional
        Titles, years, genres, clusters and weights. Unless given, a graph's node attributes.
    catalog : Catalog, optional
        Put the lists over this catalogue instead, so that they can be compared with its networks.
    ids : sequence, optional
        The ids of a matrix's rows. Unless given, they are the row numbers.
    top : int, optional
        Cut each list to this length.
    format, items_format : mapping, optional
        What the tables leave open, as in ``{"columns": "source=page,target=related"}``.

    Returns
    -------
    RecommendationNetwork

    Examples
    --------
    >>> import networkx
    >>> as_network(networkx.cycle_graph(5))
    <RecommendationNetwork lists/none, N = 2: 5 items, 10 links>
    """
    settings = checked(InputSettings, {"top": top, "format": format, "items_format": items_format})
    nodes, edges = _graph_of(links, ids) or (None, None)
    if nodes is None or edges is None:
        raw = read_raw("links", links, None, None, settings.format)
    else:
        raw = _raw_links(nodes, edges)
        if items is None and len(nodes.columns) > 1:
            items = nodes.assign(item=raw.ids.to_pandas())
    if not isinstance(raw, RawLinks) and not raw.is_pairs:
        raise InputError(f"These are {raw.read_as}, not lists. Give them to make_catalog.")
    if catalog is None:
        catalog = gather_items({"links": raw}, items, settings.items_format)
        if nodes is not None and len(nodes) == len(catalog):
            labels = nodes["item"].set_axis(raw.ids.to_pandas())[catalog.ids.to_pandas()]
            catalog = replace(catalog, items=catalog.items.assign(item=labels.array))
    elif not isinstance(catalog, Catalog):
        raise InputError("catalog must come from make_catalog or load_dataset.")
    lists = to_lists("links", raw, catalog, settings, pool=1, threads=1)
    dropped = (
        f"Self-links dropped: {lists.self_links:,}. Repeated links dropped: {lists.repeats:,}."
    )
    warn_of([*lists.notes, *[dropped] * bool(lists.self_links or lists.repeats)])
    n = int(lists.network.lengths.max())
    return RecommendationNetwork(catalog, lists.network, n, "lists", method("diversifiers", "none"))


def _graph_of(links: Any, ids: Ids | None) -> _Graph | None:
    """None for a table. Libraries go by their names, so that none has to be imported."""
    libraries = {each.__module__.partition(".")[0] for each in type(links).__mro__}
    if sparse.issparse(links) or isinstance(links, np.ndarray):
        return _of_matrix(links, ids)
    if "networkx" in libraries:
        rows = {node: row for row, node in enumerate(links)}
        nodes = pd.DataFrame([{**data, "item": node} for node, data in links.nodes(data=True)])
        edges = [
            {**data, "source": rows[a], "target": rows[b]} for a, b, data in links.edges(data=True)
        ]
        edges = pd.DataFrame(edges)
    elif "igraph" in libraries:
        nodes, edges = links.get_vertex_dataframe(), links.get_edge_dataframe()
    elif "graph_tool" in libraries:
        rows = {int(vertex): row for row, vertex in enumerate(links.vertices())}
        nodes = pd.DataFrame({name: list(values) for name, values in links.vp.items()}, list(rows))
        ends = [(rows[int(edge.source())], rows[int(edge.target())]) for edge in links.edges()]
        edges = pd.DataFrame(ends, columns=["source", "target"])
        edges = edges.assign(**{name: list(values) for name, values in links.ep.items()})
    else:
        return None
    if edges.empty:
        raise InputError("The graph has no link.")
    if not links.is_directed():
        back = edges.rename(columns={"source": "target", "target": "source"})
        edges = pd.concat([edges, back[back["source"] != back["target"]]])
    if "item" not in nodes:
        nodes["item"] = nodes.pop("name") if "name" in nodes else nodes.index
    return nodes.reset_index(drop=True), edges


def _of_matrix(links: Any, ids: Ids | None) -> _Graph:
    entries = sparse.coo_array(checked_matrix(links, "links"))
    labels = range(entries.shape[0]) if ids is None else read_row_ids(ids).to_pandas()
    if entries.shape != (len(labels), len(labels)):
        raise InputError(f"A matrix of links has a row and a column per id, not {entries.shape}.")
    edges = {"source": entries.row, "target": entries.col, "similarity": entries.data}
    return pd.DataFrame({"item": labels}), pd.DataFrame(edges)


def _raw_links(nodes: pd.DataFrame, edges: pd.DataFrame) -> RawLinks:
    text = as_text(pa.chunked_array([nodes["item"].map(str).tolist()])).combine_chunks()
    if not is_unique(text):
        raise InputError("The ids must all differ, also as text.")
    rank, score = (
        next(
            (
                _numbers(edges[name])
                for name in names
                if name in edges and edges[name].notna().any()
            ),
            None,
        )
        for names in (["rank"], ["similarity", "score", "weight"])
    )
    ends = (edges[end].to_numpy() for end in ("source", "target"))
    return RawLinks(text, "a graph", next(ends), next(ends), rank, score)


def _numbers(column: pd.Series) -> np.ndarray:
    numbers = pd.to_numeric(column, errors="coerce").to_numpy(float)
    if not np.isfinite(numbers).all():
        raise InputError(f"Some links have no number for {column.name!r}, which orders the lists.")
    return numbers
