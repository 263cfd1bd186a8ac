import sys

import pytest

from recnav._kernels import fingerprint as module

FILES = {
    "mine/__init__.py": "",
    "mine/main.py": "import numpy\nfrom . import near\nfrom .unneeded import h\n"
    "def f():\n    'Docstring.'\n    from mine.sub.late import g\n    return g(near)\n"
    "def other():\n    return h()\n",
    "mine/near.py": "import beside\n",
    "mine/unneeded.py": "",
    "mine/unused.py": "",
    "mine/sub/__init__.py": "",
    "mine/sub/late.py": "from ..far import g\n",
    "mine/far.py": "import mine.near\n",
    "beside.py": "",
}


@pytest.fixture
def fingerprint(tmp_path, monkeypatch):
    for name, source in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source)
    monkeypatch.syspath_prepend(tmp_path)

    def fresh():
        for cached in vars(module).values():
            getattr(cached, "cache_clear", lambda: None)()
        return module.fingerprint("mine.main:f")

    return fresh


@pytest.mark.parametrize("name", [name for name in FILES if "__init__" not in name])
def test_exactly_the_modules_that_a_function_uses_count(fingerprint, tmp_path, name):
    before = fingerprint()
    (tmp_path / name).write_text(FILES[name] + "EDITED = True\n")
    assert (fingerprint() == before) == name.startswith("mine/un")
    assert "mine" not in sys.modules


def test_comments_and_docstrings_do_not_count(fingerprint, tmp_path):
    before = fingerprint()
    edited = "# A comment\n\n" + FILES["mine/main.py"].replace("'Docstring.'", '"""Another."""')
    (tmp_path / "mine/main.py").write_text(edited)
    assert fingerprint() == before
