"""What users keep from 0.1.0. `tests/released/0.1.0` was made and run by that release."""

import shutil
import subprocess
import sys

import pytest

import recnav
from tests.workflow.studies import ROOT, Study

RELEASED = ROOT / "tests/released/0.1.0"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASED, tmp_path / "study")


def test_its_folder_configs_plugins_and_archived_pages_give_the_same_tables(folder):
    stored = Study(RELEASED, {"study": "mine"}).tables()
    command = [sys.executable, "-m", "snakemake", "--cores=2", "--configfile", "config/mine.yaml"]
    study = Study(folder, {"study": "mine"})
    done = subprocess.run(
        command, cwd=folder, env=study.environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "(Rule: tabulate_navigability)" in done.stderr
    made = study.tables()
    # The claims now also note that the study has fewer N than the paper.
    assert made.pop("claims.csv") != stored.pop("claims.csv")
    assert made == stored


def test_its_results_open(folder):
    (folder / "mine.py").unlink()
    study = recnav.open_study(folder / "results/mine")
    row = study.reachability.query("algorithm == 'liked' and diversifier == 'none' and n == 2")
    measured = recnav.measure(study.network("movielens", "liked", "none", 2))
    columns = ["items", "largest_scc", "clustering", "diameter", "relevance"]
    assert measured[columns].values.tolist() == row[columns].values.tolist()
    assert len(study.plot("reachability").axes) == 8
