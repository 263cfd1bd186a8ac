import logging
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from recnav.errors import InputError
from recnav.settings.measures import WalkSettings
from recnav.settings.method import method
from recnav.study.runner.call import call, call_apart
from recnav.study.runner.stage import stage

log = logging.getLogger("recnav.trial")
NUMBERS = count()


@pytest.fixture
def as_stage(monkeypatch, tmp_path):
    """Make a function a stage, and leave the package's logger as it was."""
    monkeypatch.chdir(tmp_path)
    package = logging.getLogger("recnav")
    monkeypatch.setattr(package, "propagate", package.propagate)
    level = package.level

    def register(function):
        name = f"trial_{next(NUMBERS)}"
        monkeypatch.setitem(
            sys.modules, f"recnav.study.stages.{name}", SimpleNamespace(**{name: function})
        )
        return name

    yield register
    package.setLevel(level)


def test_a_stage_gets_typed_arguments_and_writes_to_drafts(as_stage):
    @as_stage
    def name(source: Path, parts: list[Path], walk: WalkSettings, threads: int):
        assert (source, walk.steps, threads) == (Path("in.txt"), 7, 3)
        for part in parts:
            part.write_text(part.suffix)
        assert not Path("out/a.csv").exists()

    outputs = {"parts": ["out/a.csv", "out/b.npz"]}
    call(stage(name, walk=WalkSettings(steps=7)), {"source": "in.txt"}, outputs, ["logs/x.log"], 3)
    written = {path.name: path.read_text() for path in Path("out").iterdir()}
    assert written == {"a.csv": ".csv", "b.npz": ".npz"}


@pytest.mark.parametrize("failure", [InputError, KeyboardInterrupt])
def test_a_failure_leaves_no_draft_and_keeps_the_old_output(as_stage, failure):
    @as_stage
    def name(old: Path, new: Path):
        old.write_text("half")
        new.write_text("half")
        raise failure("out of luck")

    Path("old.txt").write_text("whole")
    with pytest.raises(failure):
        call(stage(name), {}, {"old": "old.txt", "new": "new.txt"}, ["x.log"], 1)
    assert sorted(path.name for path in Path().iterdir()) == ["old.txt", "x.log"]
    assert Path("old.txt").read_text() == "whole"
    assert ("out of luck" in Path("x.log").read_text()) == (failure is InputError)


def test_the_draft_of_a_killed_job_never_passes_for_an_output(as_stage):
    Path(".partial.out.txt").write_text("half")
    with pytest.raises(FileNotFoundError):
        call(stage(as_stage(lambda out: None)), {}, {"out": "out.txt"}, ["x.log"], 1)
    assert [path.name for path in Path().iterdir()] == ["x.log"]


def test_jobs_in_one_process_keep_their_logs_apart(as_stage):
    together = threading.Barrier(3, timeout=60)

    @as_stage
    def name(word: str):
        together.wait()
        log.info("said %s", word)
        together.wait()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda w: call(stage(name, word=w), {}, {}, [f"{w}.log"], 1), "abc"))
    log.warning("said nothing")
    for word in "abc":
        lines = Path(f"{word}.log").read_text().splitlines()
        assert [line.split("said ")[1] for line in lines if "said" in line] == [word]


def test_a_failure_in_another_process_names_its_log(tmp_path):
    path = tmp_path / "x.log"
    with pytest.raises(InputError, match=r"no_such_stage failed.*x\.log"):
        call_apart(stage("no_such_stage"), {}, {}, [path], 1)
    assert "ModuleNotFoundError" in path.read_text()


def test_a_stage_records_the_code_of_its_methods():
    plain, tuned = (method("diversifiers", name) for name in ("none", "exprel"))
    codes = [stage("build_network", uses=[each])["code"] for each in (plain, plain, tuned)]
    assert codes[0] == codes[1] != codes[2]


def test_a_watched_file_that_is_replaced_by_an_older_one_changes_the_stage(tmp_path):
    path = tmp_path / "ratings.csv"
    path.write_text("1")
    before = stage("build_network", watch=[path])
    os.utime(path, (1, 1))
    assert stage("build_network", watch=[path]) != before
