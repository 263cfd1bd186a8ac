import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import recnav
from recnav._kernels import fingerprint as module

FILES = {
    "mine/__init__.py": "",
    "mine/main.py": "import numpy\nfrom . import near\ndef f():\n    from mine.sub.late import g\n",
    "mine/near.py": "import beside\nWORDS = 'words.toml'\n",
    "mine/words.toml": "",
    "mine/unnamed.toml": "",
    "mine/unused.py": "",
    "mine/sub/__init__.py": "",
    "mine/sub/late.py": "from ..far import g\n",
    "mine/far.py": "import mine.main\n",
    "beside.py": "",
}


def fresh_fingerprint():
    for cached in vars(module).values():
        getattr(cached, "cache_clear", lambda: None)()
    return module.fingerprint("mine.main")


def edit(path):
    path.write_text(path.read_text() + "# edited\n")


@pytest.mark.parametrize("name", [name for name in FILES if "__init__" not in name])
def test_exactly_the_imported_modules_and_the_data_that_they_name_count(
    tmp_path, monkeypatch, name
):
    for each, source in FILES.items():
        (tmp_path / each).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / each).write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    before = fresh_fingerprint()
    edit(tmp_path / name)
    assert (fresh_fingerprint() == before) == name.startswith("mine/un")
    assert "mine" not in sys.modules


def test_an_edit_to_the_package_changes_its_stage_and_no_other(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__", "workflow")
    shutil.copytree(Path(recnav.__file__).parent, tmp_path / "recnav", ignore=ignored)
    names = ["build_similarities", "build_network", "measure_reachability", "simulate_navigation"]
    code = f"from recnav.study.runner.stage import stage\nfor n in {names}: print(stage(n)['code'])"

    def codes():
        return subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path).split()

    before = codes()
    edit(tmp_path / "recnav" / "reachability" / "clustering.py")
    changed = [name for name, a, b in zip(names, before, codes(), strict=True) if a != b]
    assert changed == ["measure_reachability"]
