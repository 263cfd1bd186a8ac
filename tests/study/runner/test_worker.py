import logging
import sys
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from recnav.errors import InputError
from recnav.settings.measures import WalkSettings
from recnav.study.runner import cache
from recnav.study.runner.worker import logging_to, run

NUMBERS = count()


@pytest.fixture
def call(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def call(function, inputs, outputs, **arguments):
        module = f"trial_{next(NUMBERS)}"
        monkeypatch.setitem(sys.modules, module, SimpleNamespace(stage=function))
        run({"function": f"{module}:stage", "arguments": arguments}, inputs, outputs, "log", 3)

    return call


def test_a_stage_gets_typed_arguments_and_writes_to_drafts(call):
    def stage(source: Path, table: Path, walk: WalkSettings, threads: int):
        assert (source, walk.steps, threads) == (Path("in.txt"), 7, 3)
        table.write_text(table.suffix)
        assert not Path("out/a.csv").exists()

    call(stage, {"source": "in.txt"}, {"table": "out/a.csv"}, walk={"steps": 7})
    assert {path.name: path.read_text() for path in Path("out").iterdir()} == {"a.csv": ".csv"}


def test_a_failure_leaves_no_draft_and_keeps_the_old_output(call):
    def stage(old: Path, new: Path):
        old.write_text("half")
        new.write_text("half")
        raise InputError("out of luck")

    Path("old.txt").write_text("whole")
    with pytest.raises(InputError):
        call(stage, {}, {"old": "old.txt", "new": "new.txt"})
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"old.txt": "whole"}


def test_the_draft_of_a_killed_job_never_passes_for_an_output(call):
    Path(".partial.out.txt").write_text("half")
    with pytest.raises(FileNotFoundError):
        call(lambda out: None, {}, {"out": "out.txt"})
    assert not list(Path().iterdir())


def test_a_log_has_the_traceback_but_no_query_of_a_url(tmp_path):
    with pytest.raises(OSError, match="secret"), logging_to(tmp_path / "log"):
        logging.getLogger("recnav.trial").warning("at https://example.org/a.zip?token=secret")
        raise OSError("Max retries exceeded with url: /b.zip?" + "token=sec" + "ret")
    logging.getLogger("recnav.trial").warning("later")
    log = (tmp_path / "log").read_text()
    assert "https://example.org/a.zip\n" in log
    assert "OSError: Max retries exceeded with url: /b.zip\n" in log
    assert "secret" not in log
    assert "later" not in log


def test_a_cached_file_is_read_again_once_it_changes_or_others_crowd_it_out(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_MOST_BYTES", 5)
    reads = []
    read = cache.cached(lambda path: reads.append(path.name) or path.read_text())
    for name, text in {"a": "small", "b": "far too large", "new": "other"}.items():
        (tmp_path / name).write_text(text)
    assert [read(tmp_path / name) for name in "aabb"] == ["small"] * 2 + ["far too large"] * 2
    (tmp_path / "new").replace(tmp_path / "a")
    assert read(tmp_path / "a") == "other"
    read(tmp_path / "b")
    assert reads == ["a", "b", "a", "b"]
