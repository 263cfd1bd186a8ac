"""Accuracy through the commands, against a plain count."""

import json
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import recnav
from recnav.cli import main
from tests.shops import SHOPPED, visits

QUICK = ["--missions", "50"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    seen = visits(0)
    seen.to_csv("seen.csv", index=False)
    for name, seed in (("held", 1), ("other", 2)):
        held = visits(seed)
        held.loc[::17, "item"] = 9999
        held.sample(frac=1, random_state=0).to_csv(f"{name}.csv", index=False)
    network = recnav.build_network(recnav.make_catalog(seen), n=3)
    network.to_pandas()[["source", "target", "similarity"]].to_csv("links.csv", index=False)
    items = pd.DataFrame({"item": range(SHOPPED), "year": 1950 + np.arange(SHOPPED) // 4})
    items.assign(title=items["item"].map("word{} thing".format)).to_csv("items.csv", index=False)


def run(command, *words, code=0, out="out"):
    result = CliRunner().invoke(main, [command, *words, "--out", out, *QUICK])
    assert result.exit_code == code, result.output
    if code == 2:
        return " ".join(result.stderr.split())
    return json.loads(Path(out, "summary.json").read_text()), " ".join(result.stdout.split())


def plain_hits(path):
    lists = pd.read_csv(path).groupby("source")["target"].agg(set)
    held = pd.read_csv("held.csv").sort_values("time").groupby("user")["item"].agg(list)
    steps = [(a, b) for items in held for a, b in pairwise(items) if a != b and a in lists]
    return sum(b in lists[a] for a, b in steps), len(steps)


def test_an_audit_measures_the_hit_rate():
    summary, said = run("audit", "links.csv", "--holdout", "held.csv")
    hits, steps = plain_hits("links.csv")
    assert summary["hit_rate"] == pytest.approx(hits / steps, abs=1e-6)
    assert summary["hit_rate_low"] < summary["hit_rate"] < summary["hit_rate_high"]
    assert summary["items"] == SHOPPED
    assert "next item" in said
    assert any("no list knows" in note for note in summary["notes"])
    run("audit", "links.csv", "--holdout", "held.csv", "--min", "hit_rate=99%", code=1)
    assert "needs --holdout" in run("audit", "links.csv", "--min", "hit_rate=1%", code=2)


def test_a_repair_leads_with_its_measured_price():
    best = [(item, (item + step) % SHOPPED) for item in range(SHOPPED) for step in (1, 2, 3)]
    pd.DataFrame(best, columns=["source", "target"]).to_csv("links.csv", index=False)
    low = ["--click-floor", "0", "--floor", "0.5", "--list-floor", "0"]
    summary, said = run("repair", "links.csv", "--holdout", "held.csv", *low)
    (before, _), (after, steps) = plain_hits("links.csv"), plain_hits("out/links.csv")
    assert summary["after"]["hit_rate"] == pytest.approx(after / steps, abs=1e-6)
    assert summary["clicks_kept"] == pytest.approx(after / before, abs=1e-6)
    assert after < before
    assert said.startswith(f"At a measured cost of {np.ceil(1000 - 1000 * after / before) / 10}%")


@pytest.mark.parametrize(
    ("words", "basis"),
    [
        (["links.csv"], "lists"),
        (["links.csv", "--items", "items.csv", "--weight", "year"], "weights"),
        (["links.csv", "--events", "seen.csv"], "events"),
        (["seen.csv", "--top", "3"], "events"),
    ],
)
def test_held_out_events_never_change_the_lists(words, basis):
    summary, said = run("repair", *words)
    assert (summary["expected_clicks_from"], summary["clicks_kept_is_estimate"]) == (basis, True)
    assert "estimated cost" in said[:40]
    for name in ("held", "other"):
        run("repair", *words, "--holdout", f"{name}.csv", out=name)
        assert pd.read_csv(f"{name}/links.csv").equals(pd.read_csv("out/links.csv"))


@pytest.mark.parametrize("words", [["links.csv", "--events", "seen.csv"], ["seen.csv"]])
def test_events_that_made_the_lists_cannot_judge_them(words):
    assert "Take them out" in run("repair", *words, "--holdout", "seen.csv", code=2)
    pd.concat([visits(0)[:7], visits(1)]).to_csv("mixed.csv", index=False)
    notes = run("repair", *words, "--holdout", "mixed.csv")[0]["before"]["notes"]
    assert any(note.endswith("may flatter the lists: 7.") for note in notes)


def test_advice_names_the_options_of_the_table_at_fault():
    visits(1).assign(time="01/02/2024").to_csv("held.csv", index=False)
    assert "--holdout-day-first" in run("audit", "links.csv", "--holdout", "held.csv", code=2)
    summary, _ = run("audit", "links.csv", "--holdout", "held.csv", "--holdout-day-first")
    assert (summary["hit_rate"], summary["hits_measure"]) == (None, "cooccurrence_precision")


def test_refined_lists_are_also_judged_by_visitors_that_they_were_not_made_for():
    summary, said = run("repair", "links.csv", "--items", "items.csv", "--refine")
    rows = {row["knowledge"]: row for row in summary["after"]["navigation"][::-1]}
    assert (rows["metadata"]["circular"], rows["title"]["circular"]) == (True, False)
    assert not any(row["circular"] for row in summary["before"]["navigation"][:4])
    assert {row["walker"] for row in summary["after"]["stochastic_navigation"]} == {"stochastic"}
    assert "flatters them" in said


def test_missions_by_popularity_need_something_to_go_by():
    assert "weights or ratings" in run("audit", "links.csv", "--draw", "popularity", code=2)
    uniform, _ = run("audit", "links.csv")
    drawn, _ = run("audit", "links.csv", "--draw", "popularity", "--events", "seen.csv")
    assert drawn["navigation"] != uniform["navigation"]
    assert uniform["tail_share"] is None
    assert 0 < drawn["tail_share"] < 1
