import json
import subprocess
import sys
import zipfile

import igraph
import numpy as np
import pandas as pd
import pytest

import recnav
from recnav import audit_links
from tests.refusals import refused


def test_a_hand_worked_shop(shop, shop_items):
    audit = audit_links(shop, shop_items, entries=["a"])
    expected = {
        "items": 9,
        "links": 10,
        "n": 2,
        "largest_scc": 3,
        "components": 6,
        "diameter": 2,
        "in": 1,
        "out": 3,
        "tube": 1,
        "tl_in": 0,
        "tl_out": 0,
        "other": 1,
        "orphans": 2,
        "dead_ends": 2,
        "traps": 1,
        "trapped": 2,
        "unreachable_from_entries": 3,
        "median_click_depth": 1,
        "max_click_depth": 2,
        "weight_in_scc": 0.3,
        "weight_of_orphans": 0.6,
    }
    assert {key: audit.summary[key] for key in expected} == expected
    assert audit.summary["growth"] == [
        {"n": 1, "largest_scc": 3, "orphans": 4},
        {"n": 2, "largest_scc": 3, "orphans": 2},
    ]
    items = audit.items.set_index("item")
    assert items["click_depth"].dropna().to_dict() == {
        "a": 0,
        "b": 1,
        "t": 1,
        "c": 2,
        "end": 2,
        "u": 2,
    }
    assert items.loc["t", ["bow_tie", "in_degree", "trapped"]].tolist() == ["out", 3, True]
    assert items["eccentricity"].dropna().to_dict() == {"a": 2, "b": 2, "c": 2}
    assert audit.findings[0] == (
        "33% of the items can all reach each other. These 3 of 9 items are the core, and carry 30% "
        "of “traffic”. From there, no series of clicks leads to 3 other items. 3 items can be "
        "reached from it with no way back."
    )


def runs(audit):
    return {(row["scenario"], row["knowledge"]) for row in audit.summary["navigation"]}


def test_knowledge_and_scenarios_follow_the_input(shop, shop_items):
    bare = {"random", "neighbors", "optimal"}
    assert runs(audit_links(shop)) == {("point_to_point", name) for name in bare}
    assert runs(audit_links(shop, shop_items)) == {
        (scenario, name)
        for scenario in ("point_to_point", "berrypicking", "foraging")
        for name in bare | {"title"}
    }
    large = runs(audit_links(shop, shop_items, optimal_up_to=8))
    assert {scenario for scenario, name in large if name == "optimal"} == {"point_to_point"}
    assert ("point_to_point", "similarity") in runs(audit_links(np.arange(12).reshape(4, 3)))


@pytest.mark.parametrize("seed", range(4))
def test_against_igraph(seed):
    rng = np.random.default_rng(seed)
    sources = rng.integers(150, size=330)
    frame = pd.DataFrame({"source": sources, "target": (sources + rng.integers(-4, 5, 330)) % 150})
    graph = igraph.Graph.DataFrame(frame.astype(str), use_vids=False).simplify()
    audit = audit_links(frame, entries=graph.vs["name"][:2], missions=20_000)
    items = audit.items.set_index("item").loc[list(map(int, graph.vs["name"]))]
    distances = np.array(graph.distances())
    assert np.array_equal(items["click_depth"].astype(float).fillna(np.inf), distances[:2].min(0))
    assert items["in_degree"].tolist() == graph.indegree()
    reach = np.isfinite(distances)
    closed = (reach <= reach.T).all(axis=1) & (reach.sum(axis=1) > 1)
    assert np.array_equal(items["trapped"], closed & (items["bow_tie"] != "scc"))
    size = len(distances)
    optimal = next(row for row in audit.summary["navigation"] if row["knowledge"] == "optimal")
    possible = ((distances <= 50).sum() - size) / (size * (size - 1))
    assert optimal["success"] == pytest.approx(possible, abs=0.012)


def test_row_order_and_threads_change_nothing(shop, shop_items):
    shop["rank"] = shop.groupby("source").cumcount()
    first = audit_links(shop, shop_items, threads=1)
    second = audit_links(shop[::-1], shop_items[::-1], threads=3)
    assert first.summary == second.summary
    assert first.to_html() == second.to_html()


def test_a_comparison_shares_items_and_missions(shop):
    ring = ["a", "b", "c", "in", "t", "u", "end", "tube", "new"]
    better = pd.DataFrame({"source": ring, "target": np.roll(ring, 1)})
    audit = audit_links({"old": shop, "same": shop, "ring": better})
    old, same, ring = audit.summary.values()
    assert (old["items"], old["other"], ring["largest_scc"], ring["success"]) == (9, 1, 9, 1)
    assert {(row["difference_low"], row["difference_high"]) for row in same["navigation"]} == {
        (0, 0)
    }
    assert audit.findings[0].startswith("Visitors find the most with ring: 100%, against 37%")
    assert audit.findings[1].startswith("same is not clearly easier or harder")
    assert audit.findings[2].startswith("ring is easier to navigate than old")
    assert audit.items["lists"].value_counts().to_dict() == {"old": 9, "same": 9, "ring": 9}


def test_sampled_eccentricities_are_labelled():
    ring = pd.DataFrame({"source": range(30), "target": np.roll(range(30), 1)})
    audit = audit_links(ring, entries=[7], eccentricity={"exact_up_to": 10, "sample": 5})
    assert audit.summary["eccentricity_sampled"]
    assert audit.items["eccentricity"].dropna().tolist() == [29] * 5
    assert "at least 29 clicks" in audit.findings[3]
    assert "<strong>sampled</strong>" in audit.to_html()


@pytest.mark.parametrize(
    ("options", "message"),
    [({"tpo": 3}, "tpo"), ({"top": 0}, "top"), ({"entries": ["x"]}, "entry page 'x'")],
)
def test_bad_options(shop, options, message):
    with refused(message):
        audit_links(shop, **options)


def test_the_files_hold_what_the_result_does(shop, shop_items, tmp_path):
    audit = audit_links(shop, shop_items)
    audit.write(tmp_path)
    audit.write(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {
        "summary.json",
        "items.csv",
        "report.html",
    }
    assert json.loads((tmp_path / "summary.json").read_text()) == audit.summary
    stored = pd.read_csv(tmp_path / "items.csv", dtype=audit.items.dtypes.to_dict())
    pd.testing.assert_frame_equal(stored, audit.items)


def test_a_failed_write_leaves_the_earlier_results(shop, shop_items, tmp_path, monkeypatch):
    audit_links(shop).write(tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    def full_disk(self):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(recnav.Audit, "to_html", full_disk)
    with refused("No space"):
        audit_links(shop, shop_items).write(tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_importing_the_package_and_its_command_loads_nothing_heavy():
    code = "import sys, recnav.cli; print({'numpy', 'pandas', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_movielens_agrees_with_the_reference(real_data, tmp_path):
    with zipfile.ZipFile(real_data / "mirror/ml-1m.zip") as archive:
        ratings = archive.extract("ml-1m/ratings.dat", tmp_path)
    summary = audit_links(ratings, kind="ratings", top=5).summary
    assert (summary["items"], summary["diameter"]) == (3706, 35)
    assert summary["largest_scc"] / 3706 == pytest.approx(0.709, abs=0.003)
    assert summary["growth"][-1]["largest_scc"] / 3706 == pytest.approx(0.972, abs=0.002)
