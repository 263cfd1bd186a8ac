import sys

import pytest

from recnav.errors import InputError
from recnav.study.config.plugins import signature_of

SOURCES = {
    "plain": "def mine(ratings, least, *, most=5): ...",
    "decorated": "from functools import cache\n@cache\ndef mine(ratings, least, most=5): ...",
    "rebound": "def mine(): ...\nmine = lambda ratings, least, most=5: None",
    "hanging": "import time\ntime.sleep(600)\ndef mine(ratings, least, most=5): ...",
    "threaded": "from threading import *\nThread(target=Event().wait).start()\n"
    "class mine:\n    def __init__(self, ratings, least, most=5): ...",
}


@pytest.fixture
def inspect(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)

    def inspect(name, source, seconds=120):
        (tmp_path / f"{name}.py").write_text(source)
        return signature_of(f"{name}:mine", seconds)

    return inspect


@pytest.mark.parametrize("name", SOURCES)
def test_a_signature_is_found_without_an_import_here(inspect, name):
    parameters = inspect(name, SOURCES[name]).parameters.values()
    required = {each.name: each.default is each.empty for each in parameters}
    assert required == {"ratings": True, "least": True, "most": False}
    assert name not in sys.modules


@pytest.mark.parametrize(
    ("name", "source"), [("hangs", "while True: ..."), ("aborts", "import os; os.abort()")]
)
def test_an_import_that_does_not_end_well_is_left_to_its_jobs(inspect, name, source):
    assert inspect(name, source, seconds=2) is None


@pytest.mark.parametrize(
    ("name", "source"), [("typo", "def mine(:"), ("lacks", "def other(): ...")]
)
def test_a_function_that_is_not_there_is_named(inspect, name, source):
    with pytest.raises(InputError, match=f"cannot load {name}:mine"):
        inspect(name, source)
