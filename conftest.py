"""What the tests and the docstrings' examples share."""

import pytest

from tests.workflow.studies import Study


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """`load_dataset` must not touch the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def whole_study(tmp_path_factory):
    """A small study of the sample, run to its end."""
    study = Study(tmp_path_factory.mktemp("whole")).init()
    study.run(targets=[])
    return study


@pytest.fixture(autouse=True)
def beside_a_study(request, monkeypatch):
    """An example that opens a study runs in the folder of one."""
    examples = getattr(getattr(request.node, "dtest", None), "examples", [])
    if any("open_study" in example.source for example in examples):
        monkeypatch.chdir(request.getfixturevalue("whole_study").folder)
