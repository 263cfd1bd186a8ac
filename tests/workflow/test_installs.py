"""The package outside the checkout, with a user's own methods."""

import shutil
import subprocess
import sys

import pandas as pd
import pytest

from tests.workflow.studies import ROOT, SMALL, Study

OWN = {
    "popularity.py": """
import numpy as np

def liked(ratings, least):
    return (ratings >= least).astype(np.float64)
""",
    "rings.py": """
from strides import STRIDE

def ring(similarities, n):
    size = similarities.size
    return [[(item + STRIDE * (k + 1)) % size for k in range(n)] for item in range(size)]
""",
    "strides.py": "STRIDE = 1\n",
    "eras.py": """
import pandas as pd

def decade(items):
    return pd.get_dummies(items["year"] // 10).to_numpy(dtype=float)
""",
}
WITH_OWN = SMALL | {
    "algorithms": ["liked"],
    "diversifiers": ["rings:ring"],
    "knowledge": ["eras:decade"],
    "methods": {"algorithms": {"liked": {"use": "popularity:liked", "least": 4}}},
}


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def install(requirement, folder):
    """Only recnav: its libraries, and the backend that builds it, come from this environment."""
    options = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile"]
    run(sys.executable, "-m", "pip", "install", *options, "--target", folder, requirement)
    return folder


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory):
    """Built from the sdist, as a release would be."""
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", folder, cwd=ROOT)
    shutil.unpack_archive(next(folder.glob("*.tar.gz")), folder / "source", filter="data")
    source = next((folder / "source").iterdir())
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=source)
    return install(next(folder.glob("*.whl")), folder / "packages")


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")
def test_an_install_from_git_plans_the_sample_with_the_packaged_rules(tmp_path):
    packages = install(f"git+{ROOT.as_uri()}", tmp_path / "packages")
    study = Study(tmp_path / "study", {}, packages).init()
    assert not list(study.folder.rglob("*.smk"))
    assert study.plan(targets=[])["build_network"] == 308
    shutil.rmtree(packages / "recnav/workflow")
    assert str(packages / "recnav/workflow") in study.run("-n", fails=True)


def test_own_methods_run_from_a_wheel_and_an_edit_reruns_what_it_should(from_wheel, tmp_path):
    study = Study(tmp_path / "my study", WITH_OWN, from_wheel).init()
    for name, code in OWN.items():
        (study.folder / name).write_text(code)
    study.run(targets=[])

    measures = pd.read_csv(study.results / "tables/reachability.csv")
    rings = measures.query("algorithm == 'liked' and diversifier == 'ring'")
    assert rings["components"].tolist() == [1, 1]
    assert rings["diameter"].tolist() == (-((1 - rings["items"]) // rings["n"])).tolist()
    walks = pd.read_csv(study.results / "tables/navigability.csv")
    assert set(walks["knowledge"]) == {"decade"}

    def reruns(name):
        (study.folder / name).write_text(OWN[name] + "EDITED = True\n")
        jobs = study.plan()
        (study.folder / name).write_text(OWN[name])
        rules = ["build_similarities", "build_network", "simulate_navigation"]
        return [jobs.get(rule, 0) for rule in rules]

    assert reruns("popularity.py") == [1, 4, 2]
    assert reruns("strides.py") == [0, 2, 1]
    assert reruns("eras.py") == [0, 0, 2]
    assert study.plan(targets=[]) == {}


def test_the_linter_finds_nothing():
    run(sys.executable, "-m", "snakemake", "--lint", cwd=ROOT)
