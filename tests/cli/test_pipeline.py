"""The commands as a nightly job uses them: served files, gates and single items."""

import hashlib
import json
import shlex
from importlib.metadata import version
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

from recnav import audit_links
from recnav.cli import main

LISTS = {1: [2, 3], 2: [1, 3], 3: [1, 2], 4: [3, 1], 10: [4, 1]}
LONG = pd.DataFrame(
    [(a, b, at, 9e-7 - at * 1e-8) for a, links in LISTS.items() for at, b in enumerate(links)],
    columns=["sku", "similar_sku", "position", "score"],
)
CELLS = pd.DataFrame({"id": list(LISTS), "related": list(LISTS.values())})
WRITERS = {
    "in.csv": lambda path: LONG.to_csv(path, index=False, sep=";"),
    "in.tsv": lambda path: LONG.iloc[:, :2].to_csv(path, index=False, header=False, sep="\t"),
    "in.parquet": LONG.to_parquet,
    "in.jsonl": lambda path: CELLS.to_json(path, orient="records", lines=True),
    "in.json": lambda path: path.write_text(json.dumps(LISTS)),
    "cells.parquet": CELLS.to_parquet,
    "structs.jsonl": lambda path: CELLS.assign(
        related=[
            [{"pid": x, "score": 0.9 - at / 99} for at, x in enumerate(y)] for y in LISTS.values()
        ]
    ).to_json(path, orient="records", lines=True),
    "joined.csv": lambda path: CELLS.assign(
        related=["|".join(map(str, links)) for links in LISTS.values()]
    ).to_csv(path, index=False),
    "printed.csv": lambda path: CELLS.to_csv(path, index=False),
    "wide.csv": lambda path: pd.DataFrame(
        [(a, *b) for a, b in LISTS.items()], columns=["item", "rec_1", "rec_2"]
    ).to_csv(path, index=False),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    LONG.to_csv("links.csv", index=False)


def run(line, code=0):
    result = CliRunner().invoke(main, shlex.split(line))
    assert result.exit_code == code, result.output
    return result.output


def write(name, text):
    Path(name).write_text("source,target\n" + "\n".join(",".join(pair) for pair in text.split()))


def links_in(path):
    audit = audit_links(path, missions=1).measurements
    return audit.measured[0].lists.network.to_lists(), audit.catalog.items["item"].tolist()


@pytest.mark.parametrize("name", WRITERS)
def test_lists_come_back_in_the_inputs_format_and_can_be_continued(name):
    WRITERS[name](given := Path(name))
    run(f"repair {name} --like-input --floor 0 --out out")
    served = Path("out/lists" + given.suffix)
    (lists, ids), (_, given_ids) = links_in(served), links_in(given)
    assert (lists, ids) == (links_in("out/links.csv")[0], given_ids)
    if given.suffix == ".parquet":
        assert (
            pd.read_parquet(served)
            .dtypes.astype(str)
            .str[:3]
            .equals(pd.read_parquet(given).dtypes.astype(str).str[:3])
        )
    elif given.suffix == ".csv":
        assert served.read_text().split()[0] == given.read_text().split()[0]
    elif name == "in.json":
        assert json.loads(served.read_text())["10"] == [4, 1]
    first = served.read_bytes()
    run(f"repair {name} --like-input --floor 0 --previous {served} --out out")
    assert served.read_bytes() == first


def test_scores_are_on_the_inputs_scale_and_ranks_start_where_its_do():
    run("repair links.csv --like-input --floor 0 --out out")
    made = pd.read_csv("out/lists.csv").merge(LONG, "left", ["sku", "similar_sku"])
    kept = made["score_y"].notna()
    assert made["score_x"][kept].tolist() == pytest.approx(made["score_y"][kept].tolist(), abs=0)
    assert made["score_x"][~kept].between(1e-8, 9e-7).all()
    assert set(made["position_x"]) == {0, 1}


def test_a_repair_that_fails_writes_its_results_and_exits_with_1():
    assert "cut off: 2" in run("repair links.csv --pin 2 --out pinned", code=1)
    assert "below 1" in run("repair links.csv --floor 1 --out strict", code=1)
    assert "orphans is 0, below 1" in run("repair links.csv --floor 0 --min orphans=1 --out x", 1)
    run("repair links.csv --floor 0 --max orphans=-100% --min largest_scc=100% --out passed")
    run("repair links.csv --floor 0 --exclude 10 --max orphans=0 --out passed")
    run("repair links.csv --min hit_rate=1% --out unjudged", code=2)
    assert not Path("unjudged").exists()
    summary = json.loads(Path("pinned/summary.json").read_text())
    digest = hashlib.sha256(Path("links.csv").read_bytes()).hexdigest()
    assert (summary["version"], summary["checksums"]) == (version("recnav"), {"links.csv": digest})


def test_items_that_come_and_go_are_no_faults_and_the_baseline_is_not_gated():
    write("old.csv", "ab bc cd da")
    write("new.csv", "ab bc ce ea")
    write("worse.csv", "ab ba ca da xa")
    run("audit old.csv new.csv --max orphans=0 --min largest_scc=100% --out out")
    summary = json.loads(Path("out/summary.json").read_text())["new.csv"]
    changes = [
        summary[key] for key in ("items_added", "items_removed", "newly_unreachable", "churn")
    ]
    assert changes == [1, 1, 0, 0.5]
    assert "orphans is 2, above 1; the baseline has 0" in run(
        "audit old.csv worse.csv --max orphans=+1 --out out", 1
    )
    assert pd.read_csv("out/items.csv").query("newly_unreachable")["item"].tolist() == ["c", "d"]
    run("audit old.csv worse.csv --max orphans=+2 --out out")
    run("audit worse.csv old.csv --max orphans=+1% --max orphans=0 --out out")
    run("audit old.csv worse.csv --max links=+0 --out out")
    run("audit worse.csv old.csv --min items=-0 --out out", code=1)
    assert "needs a baseline" in run("audit old.csv --max orphans=+1% --out out", code=2)


def test_explain_gives_the_path_the_links_the_near_misses_and_the_changes():
    write("old.csv", "ab ad bc bd ca da")
    write("new.csv", "ab bd dc ca")
    Path("items.csv").write_text("item,title\na,Ash\nb,Birch\nc,Red cedar\nd,Red elm\n")
    options = "--items items.csv --entry a --top 1"
    assert run(f"explain old.csv élm {options}").splitlines() == [
        "Red elm (id d)",
        "It cannot be reached from an entry page.",
        "It links to: 1 item",
        "  Ash (id a)",
        "Linked from: 0 items",
        "Just misses the cut on: 2 items",
        "  Ash (id a), at rank 2",
        "  Birch (id b), at rank 2",
    ]
    said = run(f"explain new.csv d --before old.csv {options}")
    assert "2 clicks from an entry page:\n  Ash (id a)\n  Birch (id b)\n  Red elm (id d)" in said
    assert "Its links that went: 1 item\n  Ash (id a)\nNewly linked from: 1 item\n  Birch" in said
    assert "2 items fit 'red'" in run(f"explain old.csv red {options}", code=2)
