"""A user's own methods: each kind runs, harms only its own jobs, and leaves nothing stale."""

import hashlib
import json
import os
import re
from dataclasses import replace

import pandas as pd
import yaml

from tests.workflow.studies import ROOT

TOP = "    return [pool[:n] for pool in similarities.nearest.to_lists()]\n"
BROKEN = {
    "crashes": ("import ctypes\ndef crashes(n):\n    ctypes.string_at(0)\n", "Segmentation fault"),
    "exits": ("import os\nos._exit(3)\ndef exits(n): ...\n", "exit code 3"),
    "hangs": (
        "import time\ntime.sleep(600)\ndef hangs(n): ...\n",
        "hangs:hangs took more than 5 s",
    ),
    "raises": ("def raises(n):\n    return 1 / 0\n", "ZeroDivisionError"),
}
MEDDLES = """
import threading
from recnav.network import Network

threading.Thread(target=threading.Event().wait).start()

def meddles(similarities, items, n):
    Network.list_similarity = None
    similarities.nearest.similarity[:] *= 2
    items["genres"][0].append("Meddled")
    assert items["genres"][0].count("Meddled") == 1
    return similarities.nearest.top(n)
"""


def test_broken_plugins_fail_their_own_jobs_alone(study):
    study.add({f"{name}.py": source for name, (source, _) in BROKEN.items()})
    names = [f"{name}:{name}" for name in BROKEN]
    study = study.changed(diversifiers=["exprel", *names], algorithms=["cf"], import_seconds=5)
    said = study.run("--keep-going", cores=16, fails=True)
    for _, cause in BROKEN.values():
        assert cause in said
    assert "logs/build_network/sample-films/cf/crashes/top5.log" in said
    built = {path.parent.name for path in study.results.glob("outcomes/*/cf/*/top5.parquet")}
    assert built - {"random"} == {"none", "exprel"}


def test_a_plugin_that_changes_its_arguments_and_its_process_changes_no_result(study):
    study = study.add({"meddles.py": MEDDLES}).changed(diversifiers=["meddles:meddles"])
    study.run("--forcerun", "build_network", cores=1)
    assert set(pd.read_csv(study.results / "tables/reachability.csv")["relevance"]) == {1}


READER = f"""
import importlib
from pathlib import Path

import pyarrow.csv

def reader(similarities, n, table):
    importlib.import_module("hel" + "per")
    Path("data", "k" + ".txt").read_text()
    pyarrow.csv.read_csv(table)
    pyarrow.csv.read_csv("data/named.csv")
    with open("reader.log", "a") as log:
        log.write("called")
{TOP}"""
# As `pip install -e` may do it: a finder, and no folder on the path.
FINDER = """
import importlib.util, sys

class Finder:
    def find_spec(name, path, target=None):
        if name == "editable":
            return importlib.util.spec_from_file_location(name, {path!r})

sys.meta_path.append(Finder)
"""


def test_an_edit_to_anything_that_a_plugin_reads_reruns_its_jobs(study, tmp_path):
    files = {
        "../project/editable.py": READER,
        "../site/helper.py": "K = 1\n",
        "data/k.txt": "1\n",
        "data/option.csv": "a\n1\n",
        "data/named.csv": "a\n1\n",
    }
    finder = FINDER.format(path=str(tmp_path / "project/editable.py"))
    study.add(files | {"../site/sitecustomize.py": finder})
    options = {"mine": {"use": "editable:reader", "table": "data/option.csv"}}
    study = replace(study, packages=os.pathsep.join([str(ROOT / "src"), str(tmp_path / "site")]))
    study = study.changed(diversifiers=["mine"], methods={"diversifiers": options})
    study.run(targets=[])
    recorded = json.loads((study.results / "provenance.json").read_text())["plugin_files"]
    digests = {hashlib.sha256(text.encode()).hexdigest() for text in files.values()}
    assert (len(recorded), set(recorded.values())) == (len(files), digests)
    for name, text in files.items():
        (study.folder / name).write_text(text + "2\n")
        os.utime(study.folder / name, (0, 0))
        assert study.plan()["build_network"] == 4, name
        (study.folder / name).write_text(text)
    assert study.plan(targets=[]) == {}


def test_the_manuals_plugins_of_every_kind_run(empty):
    manual = (ROOT / "docs/plugins.md").read_text()
    code, config = (
        re.search(rf"(?s)```{kind}\n(.*?)```", manual)[1] for kind in ("python", "yaml")
    )
    study = replace(empty.add({"mine.py": code}), config=yaml.safe_load(config))
    study.changed(n=[5], missions=20).run()
    table = pd.read_csv(study.results / "tables/navigability.csv")
    assert table[["algorithm", "diversifier", "scenario", "knowledge", "walker"]].agg(
        set
    ).tolist() == [
        {"liked", "together"},
        {"none", "newest_last"},
        {"to_newest"},
        {"neighbors", "decade"},
        {"greedy", "restless"},
    ]
