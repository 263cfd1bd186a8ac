import shutil
from dataclasses import replace

import pytest

from tests.workflow.studies import ROOT, Study


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """The small study, run to its tables. Tests that change it take `study`."""
    study = Study(tmp_path_factory.mktemp("finished")).init()
    study.run()
    return study


@pytest.fixture
def study(finished, tmp_path):
    return finished.copied_to(tmp_path / "my study")


@pytest.fixture
def empty(tmp_path):
    return Study(tmp_path / "empty").init()


@pytest.fixture
def with_own_package(study, tmp_path):
    shutil.copytree(ROOT / "src/recnav", tmp_path / "packages/recnav")
    return replace(study, packages=tmp_path / "packages")
