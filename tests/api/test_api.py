"""The public API, against the workflow and against other libraries."""

import importlib.util
import re
import shutil

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse

import recnav
from recnav.settings.figures import FIGURES
from tests.workflow.studies import ROOT

RNG = np.random.default_rng(0)
# Sorted as text, 10 comes before 9.
RATINGS = pd.DataFrame(
    {
        "user": RNG.integers(40, size=300),
        "item": RNG.integers(5, 25, 300),
        "rating": RNG.integers(1, 6, 300),
    }
).drop_duplicates(["user", "item"])


@pytest.fixture(scope="module")
def catalog():
    items = pd.DataFrame({"item": range(5, 25), "title": [f"<b>{k}</b>" for k in range(20)]})
    return recnav.make_catalog(RATINGS, items=items)


@pytest.fixture(scope="module")
def network(catalog):
    return recnav.build_network(catalog, diversifier="random", n=3)


def test_the_manuals_examples_run(whole_study, monkeypatch, tmp_path):
    (tmp_path / "results").symlink_to(whole_study.folder / "results")
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/python.md").read_text()):
        exec(block, names)
    core = names["results"].reachability.set_index("network").eval("largest_scc / items")
    assert core["none"] < core["navigable"] == 1
    assert (tmp_path / "success.png").stat().st_size > 10_000


def test_a_notebook_gets_the_workflows_numbers(whole_study):
    study, films = recnav.open_study(whole_study.results), recnav.load_dataset("sample-films")
    networks = [
        recnav.build_network(films, "cb", name, n=n) for name in ("none", "random") for n in (2, 5)
    ]
    ours = recnav.compare(networks, knowledge="neighbors", missions=40)
    for name in "reachability", "navigability":
        theirs = study.tables[name].query("algorithm == 'cb'").drop(columns="dataset")
        table = ours.tables[name].drop(columns=["network", "success_within_10"], errors="ignore")
        table = table[table["n"].isin(theirs["n"])]
        pd.testing.assert_frame_equal(
            table.reset_index(drop=True), theirs.reset_index(drop=True), check_dtype=False
        )
    stored = study.network("sample-films", "cb", "random", 5)
    pd.testing.assert_frame_equal(stored.to_pandas(), networks[-1].to_pandas())


def test_a_study_whose_table_was_edited_is_refused(whole_study, tmp_path):
    folder = shutil.copytree(whole_study.results, tmp_path / "study")
    (folder / "tables/reachability.csv").write_text("edited")
    with pytest.raises(recnav.InputError, match=r"reachability\.csv is not as the study left it"):
        recnav.open_study(folder)


@pytest.mark.parametrize("figure", FIGURES)
def test_each_figure_is_drawn_for_a_comparison_and_for_a_study(catalog, whole_study, figure):
    networks = {
        "a $b$": recnav.build_network(catalog, n=2),
        "c": recnav.build_network(catalog, "mf", n=2),
    }
    for results in recnav.compare(networks, missions=20), recnav.open_study(whole_study.results):
        assert results.plot(figure)._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize("form", [pd.DataFrame, pl.from_pandas, pa.Table.from_pandas])
def test_tables_of_any_library_give_the_cosines_and_keep_the_ids_type(form):
    table = form(RATINGS.reset_index(drop=True))
    links = recnav.build_network(recnav.make_catalog(table), n=1).to_pandas().set_index("source")
    vectors = RATINGS.pivot(index="item", columns="user", values="rating").fillna(0)
    unit = vectors.div(np.linalg.norm(vectors, axis=1), axis=0)
    cosines = unit @ unit.T - np.eye(len(unit))
    assert links["target"].to_dict() == cosines.idxmax().to_dict()
    assert links["similarity"].to_dict() == pytest.approx(cosines.max().to_dict(), abs=1e-6)
    assert recnav.audit_links(table).items["item"].isin(RATINGS["item"]).all()


def test_a_matrix_of_ratings_is_the_same_catalogue(catalog):
    matrix = RATINGS.pivot(index="item", columns="user", values="rating").fillna(0)
    given = recnav.make_catalog(sparse.csr_matrix(matrix), ids=matrix.index)
    pd.testing.assert_frame_equal(
        *(recnav.build_network(each).to_pandas() for each in (given, catalog))
    )


@pytest.mark.parametrize("library", ["pandas", "scipy", "networkx", "igraph", "graph_tool"])
def test_a_round_trip_keeps_links_and_ids(network, library):
    if not importlib.util.find_spec(library):
        pytest.skip(f"needs {library}")
    ids = network.ids if library == "scipy" else None
    back = recnav.as_network(getattr(network, f"to_{library}")(), ids=ids)
    columns = ["source", "target", "similarity"] + ["rank"] * (library != "scipy")
    ours, theirs = (each.to_pandas().sort_values(columns)[columns] for each in (network, back))
    assert ours.values.tolist() == theirs.values.tolist()
    assert theirs["source"].dtype == np.int64
    if library not in ("pandas", "scipy"):
        assert back.catalog.items["title"].tolist() == network.catalog.items["title"].tolist()


def test_other_libraries_agree_on_the_converted_networks(network):
    row, items = recnav.measure(network).iloc[0], recnav.measure_items(network)
    assert items["item"].tolist() == network.ids.tolist() == list(range(5, 25))
    graph = network.to_networkx()
    assert row["components"] == nx.number_strongly_connected_components(graph)
    assert items["in_degree"].tolist() == [graph.in_degree(item) for item in items["item"]]
    assert items["in_degree"].tolist() == network.to_igraph().indegree()
    assert (
        items["in_degree"].tolist()
        == np.bincount(network.to_scipy().indices, minlength=20).tolist()
    )


def test_nodes_of_any_type_come_back_and_an_isolated_one_is_an_item():
    grid = nx.grid_2d_graph(2, 2)
    grid.add_node("alone")
    assert set(recnav.as_network(grid).to_networkx().edges) == set(grid.to_directed().edges)
    assert recnav.measure(recnav.as_network(igraph.Graph(3, [(0, 1)])))["orphans"].tolist() == [1]


def test_what_is_dropped_is_counted():
    with pytest.warns(UserWarning, match="Self-links dropped: 1. Repeated links dropped: 1"):
        recnav.as_network(nx.MultiDiGraph([(1, 1), (1, 2), (1, 2)]))


def test_finished_lists_are_paired_with_a_catalogues_network(catalog, network):
    same = recnav.as_network(network.to_pandas(), catalog=catalog)
    table = recnav.compare({"built": network, "given": same}, missions=50).navigability
    paired = table.query("network == 'given'")
    assert set(paired["knowledge"]) == {"title", "neighbors", "optimal", "random"}
    assert set(paired["difference"]) == set(paired["difference_high"]) == {0}
    alone = recnav.simulate(same, missions=50)
    assert alone["success"].tolist() == paired["success"].tolist()


def test_weights_are_links_and_vectors_are_compared():
    catalog = recnav.make_catalog(embeddings=np.ones((3, 1)))
    matrix = np.array([[9, 1, 2], [9, 1, 2], [0, 3, 0]])

    def targets(returned):
        return recnav.build_network(catalog, lambda: returned, n=1).to_pandas()["target"].tolist()

    assert targets(recnav.Weights(matrix * 1e-9)) == [2, 0, 1]
    assert targets(recnav.Vectors(matrix))[:2] == [1, 0]
    with pytest.raises(recnav.InputError, match=r"recnav\.Weights.*recnav\.Vectors"):
        targets(matrix)


def test_a_notebook_shows_tables_and_keeps_names_as_text(catalog, network):
    shown = recnav.compare({"<i>": network}, missions=10)._repr_html_()
    assert "<table" in shown
    assert "&lt;i&gt;" in shown
    assert "<i>" not in shown
    assert "<table" in network._repr_html_()


def wild_matrix():
    matrix = sparse.csr_array(np.ones((20, 2)))
    matrix.indices[:] = 10**9
    return matrix


def tampered(network):
    copy = recnav.as_network(network.to_pandas())
    copy.lists.targets[0] = 10**9
    return copy


BAD_CALLS = {
    "indices must be": lambda c, n: recnav.build_network(c, wild_matrix),
    "missing or infinite": lambda c, n: recnav.build_network(c, lambda: np.full((20, 2), np.nan)),
    "3 rows of numbers": lambda c, n: recnav.build_network(c, lambda: np.ones((3, 2))),
    "not a matrix": lambda c, n: recnav.simulate(n, knowledge=wild_matrix),
    "3 rows, not one": lambda c, n: recnav.simulate(n, knowledge=lambda: np.ones((3, 2))),
    "outside 0 to 2": lambda c, n: recnav.Network.from_lists([[2], [3], [1]]),
    "outside 0 to 19": lambda c, n: recnav.measure(tampered(n)),
    "outside 0 to": lambda c, n: recnav.simulate(tampered(n)),
    "a position outside": lambda c, n: recnav.simulate(
        n, scenarios=lambda: recnav.Missions.of([0], [[[99]]])
    ),
    "whole numbers": lambda c, n: recnav.build_network(c, None, lambda: [[1.7]] * 20),
    "results": lambda c, n: recnav.simulate(n, walkers=lambda: recnav.Policy(0, 0.5, -4)),
    "threads": lambda c, n: recnav.measure(n, threads=-1),
    "n: ": lambda c, n: recnav.build_network(c, n=10**20),
    "steps": lambda c, n: recnav.simulate(n, steps=0),
    "needs articles": lambda c, n: recnav.build_network(c, "cb"),
    "not known": lambda c, n: recnav.build_network(c, "cf", "diversity"),
    "different items": lambda c, n: recnav.compare([n, recnav.as_network(nx.path_graph(20))]),
    "Name them": lambda c, n: recnav.compare([n, n]),
    "needs networks": lambda c, n: recnav.measure(c),
    "no figure": lambda c, n: recnav.compare(n, missions=5).plot("pie"),
    "ids=": lambda c, n: recnav.audit_links(np.ones((3, 2)), c.items),
    "not one of": lambda c, n: recnav.load_dataset("netflix"),
    "no finished study": lambda c, n: recnav.open_study("nowhere"),
}


@pytest.mark.parametrize("message", BAD_CALLS)
def test_a_bad_argument_is_refused_at_the_border(catalog, network, message):
    with pytest.raises(recnav.InputError, match=message):
        BAD_CALLS[message](catalog, network)


def test_extreme_but_valid_arguments_of_an_audit_and_a_repair():
    links = pd.DataFrame({"source": [1, 2, 3], "target": [2, 1, 1]})
    items = pd.DataFrame({"item": [1, 2, 3], "weight": [1e308] * 3})
    audit = recnav.audit_links(links, items, entries=np.array([1]))
    assert (
        audit.summary["weight_of_orphans"]
        == audit.summary["weight_unreachable_from_entries"]
        == 0.333333
    )
    assert "<html" in audit.to_html()
    assert recnav.repair_links(links, pin=10**20).unreachable["item"].tolist() == [3]


def test_a_method_works_in_an_audit_as_in_a_comparison(catalog):
    def mine(items):
        return pd.get_dummies(items["item"] % 3).to_numpy(float)

    chosen = {"knowledge": [mine], "missions": 50}
    audit = recnav.audit_links(
        RATINGS, top=3, algorithm="mf", diversifiers=["exprel"], walker="stochastic", **chosen
    )
    networks = [recnav.build_network(catalog, "mf", name, n=3) for name in ("none", "exprel")]
    table = recnav.compare(
        networks, walkers="stochastic", recognize_targets=True, **chosen
    ).navigability
    rows = [
        row
        for one in audit.summary.values()
        for row in one["navigation"]
        if row["knowledge"] == "mine"
    ]
    assert [row["success"] for row in rows] == table["success"].tolist()
    assert rows[1]["difference_low"] == table["difference_low"][1]
    assert "Goes by mine" in audit.to_html()
