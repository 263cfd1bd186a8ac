import ast
import importlib.util
import subprocess
import sys
from pathlib import Path

import igraph
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from recnav.catalog import Catalog
from recnav.errors import InputError
from recnav.evaluation.reachability import item_frame
from recnav.graphtool import verify
from recnav.graphtool.caves import cave_tables
from recnav.graphtool.graphs import blocks, layout
from recnav.graphtool.library import graph_tool
from recnav.io.stored.catalogs import write_items
from recnav.io.stored.networks import network_table, write_network
from recnav.io.stored.reachability import write_reachability
from recnav.network import Network
from recnav.reachability.measures import measure
from recnav.settings.figures import Panel
from recnav.settings.measures import EccentricitySettings
from recnav.study.stages.graphtool import export_csv, export_graph, plot_map

needs_graph_tool = pytest.mark.skipif(
    importlib.util.find_spec("graph_tool") is None, reason="needs graph-tool"
)

# The core 0-2, then in, out, tube, tl_in, tl_out and other.
BOW_TIE = Network.from_lists([[1], [2], [0, 4], [0, 5, 6], [], [4], [], [4], []])
IDS = pa.array(["007", "1e5", "NA", *"abcdef"])
TITLES = ["=1+1", "<a> & $b$", "乱\x01", None, *"vwxyz"]


def stored(network, ids=IDS, settings=EccentricitySettings()):  # noqa: B008
    measures = measure(network, settings)
    items = item_frame(measures, Catalog(ids, pd.DataFrame({"item": ids.to_pandas()})))
    return network_table(network, ids).to_pandas(), items, measures.summary


@pytest.fixture
def files(tmp_path):
    paths = [tmp_path / f"{name}.parquet" for name in ("items", "network", "measures")]
    write_items(pd.DataFrame({"item": IDS.to_pylist(), "title": TITLES}), paths[0])
    write_network(BOW_TIE, IDS, paths[1])
    write_reachability(measure(BOW_TIE), IDS, paths[2])
    return paths


def test_csv_needs_no_graph_tool_and_the_rest_says_so(files, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "graph_tool", None)
    export_csv(*files, tmp_path / "links.csv", tmp_path / "nodes.csv")
    assert (tmp_path / "links.csv").read_text().splitlines()[
        1
    ] == "007,1e5,1,,false,'=1+1,<a> & $b$"
    nodes = pd.read_csv(tmp_path / "nodes.csv")
    assert nodes["bow_tie"].tolist()[2:] == ["scc", "in", "out", "tube", "tl_in", "tl_out", "other"]
    with pytest.raises(InputError, match=r"^This needs graph-tool[^\n]*$"):
        export_graph(*files, tmp_path / "network.gt")


@needs_graph_tool
def test_exports_open_with_their_links_and_titles(files, tmp_path):
    for suffix in "gt", "graphml":
        export_graph(*files, tmp_path / f"network.{suffix}")
    edges = list(zip(BOW_TIE.sources, BOW_TIE.targets, strict=True))
    own = graph_tool().load_graph(str(tmp_path / "network.gt"))
    assert list(map(tuple, own.get_edges())) == edges
    assert list(own.vp["title"])[:4] == [*TITLES[:3], ""]
    other = igraph.Graph.Read_GraphML(str(tmp_path / "network.graphml"))
    assert other.get_edgelist() == edges
    assert other.es["rank"] == BOW_TIE.ranks.tolist()
    assert other.vs["item"] == IDS.to_pylist()
    assert other.vs["title"][:3] == ["=1+1", "<a> & $b$", "乱\ufffd"]


@needs_graph_tool
@pytest.mark.parametrize("seed", range(12))
def test_verify_agrees_with_our_measures(seed):
    rng = np.random.default_rng(seed)
    lists = [list(set(rng.integers(40, size=rng.integers(seed % 4 + 1))) - {i}) for i in range(40)]
    ids = pa.array([f"{i:02}" for i in range(40)])
    sampled = EccentricitySettings(exact_up_to=1, sample=4 if seed % 2 else 40)
    assert verify.differences(*stored(Network.from_lists(lists), ids, sampled), 3, seed)[0] == []


@needs_graph_tool
@pytest.mark.parametrize(
    ("column", "item", "value", "fault"),
    [
        ("component", 3, 0, "the component of 1 items differs, first of 'a'"),
        ("bow_tie", 5, "tl_in", "the bow-tie class of 1 items differs, first of 'c'"),
        ("eccentricity", 1, 1, "the eccentricity of 1 items differs, first of '1e5'"),
        ("eccentricity", 1, np.nan, "the eccentricity of 1 items differs, first of '1e5'"),
        ("eccentricity", 8, 2, "the eccentricity of 1 items differs, first of 'f'"),
    ],
)
def test_verify_finds_one_wrong_item(column, item, value, fault):
    links, items, row = stored(BOW_TIE)
    assert verify.differences(links, items, row, 10, 0) == ([], 3)
    items.loc[item, column] = value
    assert verify.differences(links, items, row, 10, 0)[0] == [fault]


@needs_graph_tool
@pytest.mark.parametrize("column", ["largest_scc", "components", "diameter", "tube"])
def test_verify_finds_a_wrong_total(column):
    links, items, row = stored(BOW_TIE)
    (fault,), _ = verify.differences(links, items, row | {column: 99}, 10, 0)
    assert fault == f"{column} is 99, but graph-tool finds {row[column]}"


def test_verify_imports_none_of_the_code_that_it_checks():
    tree = ast.parse(Path(verify.__file__).read_text())
    imported = {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    assert {name for name in imported if "recnav" in name} == {"recnav.graphtool.library"}


def test_caves_are_counted_and_named_by_their_hubs():
    _, items, _ = stored(BOW_TIE)
    block = np.array([7, 7, 7, 2, 2, 2, 2, 2, 9])
    caves, members = cave_tables(BOW_TIE, items.assign(title=TITLES), block, titles=2)
    assert caves.iloc[:2].values.tolist() == [
        [1, 5, 0.8, 4, 1, 1, "in", "v | w"],
        [2, 3, 0.75, 3, 1, 1, "scc", "=1+1 | <a> & $b$"],
    ]
    assert members.sort_index()["cave"].tolist() == [2, 2, 2, 1, 1, 1, 1, 1, 3]


@needs_graph_tool
def test_planted_caves_are_found_and_a_seed_repeats_its_answer():
    cliques = [[j for j in range(36) if j // 12 == i // 12 and j != i] for i in range(36)]
    network = Network.from_lists(cliques)
    found = blocks(network, 0, 100)
    assert pd.factorize(found)[0].tolist() == [i // 12 for i in range(36)]
    assert np.array_equal(layout(network, 0, 100), layout(network, 0, 100))
    assert not np.array_equal(layout(network, 0, 100), layout(network, 1, 100))
    with pytest.raises(InputError, match="most_items"):
        blocks(network, 0, 35)


@needs_graph_tool
def test_a_map_is_the_same_each_time(files, tmp_path):
    for name in "ab":
        paths = tmp_path / f"{name}.pdf", tmp_path / f"{name}.png"
        plot_map(*files, *paths, Panel("d", "cf", "D", True), "none", 3, 5, 100, 0, 50)
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()


@needs_graph_tool
def test_the_block_model_can_be_a_fresh_interpreters_first_use():
    code = "from recnav.graphtool.library import graph_tool; graph_tool().minimize_blockmodel_dl"
    subprocess.run([sys.executable, "-c", code], check=True)
