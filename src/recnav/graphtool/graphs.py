"""A network as a graph-tool graph: its layout, its blocks, and its files."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from recnav.errors import InputError
from recnav.graphtool.library import graph_tool
from recnav.network import Network

_NOT_IN_XML = "[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"


def layout(network: Network, seed: int, most_items: int) -> np.ndarray:
    """Each item's x and y in a force layout."""
    _refuse_large(network, most_items)
    gt = graph_tool(seed)
    if len(network.targets) == 0:
        return np.column_stack(np.divmod(np.arange(network.size), int(network.size**0.5)))
    graph = _graph(gt, network)
    # Repulsion that falls off slowly with distance lets groups stand apart.
    return np.array(gt.sfdp_layout(graph, p=1.2).get_2d_array([0, 1]).T)


def blocks(network: Network, seed: int, most_items: int) -> np.ndarray:
    """Each item's group in the degree-corrected block model of the shortest description found."""
    _refuse_large(network, most_items)
    gt = graph_tool(seed)
    if len(network.targets) == 0:
        return np.zeros(network.size, dtype=int)
    state = gt.minimize_blockmodel_dl(_graph(gt, network))
    return np.array(state.get_blocks().a)


def write_graph(network: Network, items: pd.DataFrame, path: Path) -> None:
    """Write .gt or .graphml, by the path's suffix."""
    described_graph(network, items, path.suffix == ".graphml").save(str(path))


def described_graph(network: Network, items: pd.DataFrame, for_xml: bool = False) -> Any:
    """With the items' columns as properties. A missing text is empty, and a number NaN."""
    graph = _graph(graph_tool(), network)
    for name, column in items.items():
        if not pd.api.types.is_numeric_dtype(column):
            texts = column.astype("str").fillna("")
            if for_xml:
                texts = texts.str.replace(_NOT_IN_XML, "\ufffd", regex=True)
            graph.vp[name] = graph.new_vp("string", texts.tolist())
        elif isinstance(column.dtype, np.dtypes.Int32DType | np.dtypes.Int64DType):
            graph.vp[name] = graph.new_vp("int64_t", column.to_numpy())
        else:
            graph.vp[name] = graph.new_vp("double", column.to_numpy(float, na_value=np.nan))
    graph.ep["rank"] = graph.new_ep("int", network.ranks)
    graph.ep["similarity"] = graph.new_ep("double", network.similarity)
    graph.ep["bridge"] = graph.new_ep("bool", network.bridge)
    return graph


def _graph(gt: Any, network: Network) -> Any:
    graph = gt.Graph(network.size)
    graph.add_edge_list(np.column_stack([network.sources, network.targets]))
    return graph


def _refuse_large(network: Network, most_items: int) -> None:
    if network.size > most_items:
        raise InputError(
            f"{network.size:,} items are more than graph_tool.most_items, which is {most_items:,}"
        )
