import gzip
import json
import logging
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from recnav.cli import main, progress


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("links.csv").write_text("source,target\na,b\nb,a\nb,c\nc,a\nd,a\nd,d\n")
    return lambda line: CliRunner().invoke(main, ["audit", *line.split()], catch_exceptions=False)


def summary():
    return json.loads(Path("out/summary.json").read_text())


def test_the_verdict_and_the_options(run):
    Path("things.csv").write_text("e;1,234\nd;1\n")
    result = run(
        "links.csv --out out --top 1 --entry d --missions 50 --seed 3 --items things.csv "
        "--items-columns item,euros --items-decimal , --weight euros"
    )
    assert result.exit_code == 0
    assert result.stdout.startswith("40% of the items can all reach each other.")
    assert "Dropped 1 self-link and 0 repeated links" in " ".join(result.stderr.split())
    expected = {"n": 1, "max_click_depth": 2, "missions": 50, "seed": 3, "weight_of_orphans": 1}
    assert {key: summary()[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("threshold", "code", "message"),
    [
        ("--min largest_scc=75% --max orphans=1", 0, ""),
        ("--min largest_scc=76%", 1, "largest_scc is 75%, below 76%"),
        ("--max orphans=0", 1, "orphans is 1, above 0"),
        ("--min success=0.99", 1, "success is 0.7"),
        ("--min largest_scc=0.9", 2, "write 90%"),
        ("--min success=20", 2, "write 20%"),
        ("--min scc=1", 2, "Choose from"),
        ("--max orphans", 2, "reads like"),
        ("--max max_click_depth=3", 2, "needs --entry"),
    ],
)
def test_thresholds_set_the_exit_code(run, threshold, code, message):
    result = run(f"links.csv --out out {threshold}")
    assert result.exit_code == code
    assert message in result.stderr
    assert code == 2 or summary()["items"] == 4


def test_files_of_one_name_are_told_apart(run):
    Path("new").mkdir()
    Path("new/links.csv").write_text("a b\nb a\n")
    assert run("links.csv new/links.csv --out out").exit_code == 0
    assert list(summary()) == ["links.csv", "new/links.csv"]


def test_bad_input_is_a_message_and_writes_nothing(run):
    Path("bad.csv").write_text("source,target\na,b\nc\n")
    result = run("bad.csv --out out")
    assert result.exit_code == 2
    assert result.stderr == "Error: bad.csv, line 3: 1 value where the header has 2.\n"
    assert not Path("out").exists()


def test_a_users_own_items_are_never_replaced(run):
    Path("items.csv").write_text(mine := "item,title\na,Mine\n")
    assert "is an input" in run("links.csv --items items.csv --out .").stderr
    assert "not from an earlier run" in run("links.csv --out .").stderr
    assert Path("items.csv").read_text() == mine


def test_long_work_shows_progress(capsys, monkeypatch):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    shown = ""
    with progress.showing_progress():
        logging.getLogger("recnav.audit").info("Ranking")
        for _ in range(300):
            if "Ranking" in (shown := shown + capsys.readouterr().err):
                break
            time.sleep(0.1)
    assert "] Ranking" in shown


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_standard_input_and_conditions(run, pack):
    data = pack(b"source,target,type,n\na,b,link,3\nb,a,link,2\nb,c,link,1\nx,a,search,9\n")
    words = "audit - --out out --where type=link --where n>1"
    result = CliRunner().invoke(main, words.split(), input=data)
    assert "standard input: " in result.stderr
    assert "left out by type=link,n>1: 2." in " ".join(result.stderr.split())
    assert (summary()["items"], summary()["links"]) == (2, 2)


def test_a_threshold_on_the_weight_that_entries_miss(run):
    Path("things.csv").write_text("item,traffic,shop\na,3,x\nd,1,x\nd,7,y\n")
    line = "links.csv --out out --entry a --items things.csv --items-where shop=x --max "
    assert run(line + "weight_unreachable_from_entries=25%").exit_code == 0
    assert run(line + "weight_unreachable_from_entries=24%").exit_code == 1
