import subprocess
import sys

import pytest

JOBS = """
import importlib, threading
from concurrent.futures import ThreadPoolExecutor
import recnav.study.runner.call

entered = threading.Event()

def first():
    import library

def second():
    entered.wait()
    {}

with ThreadPoolExecutor(2) as pool:
    for job in [pool.submit(first), pool.submit(second)]:
        job.result()
"""
# The package pauses halfway, and then needs a module that needs the package.
PACKAGE = """
import __main__, time
__main__.entered.set()
time.sleep(0.3)
SIZE = 1
import library.part
"""


@pytest.mark.parametrize("way", ["import library.part", "importlib.import_module('library.part')"])
def test_two_jobs_may_enter_one_library_at_once(tmp_path, way):
    (tmp_path / "library").mkdir()
    (tmp_path / "library" / "__init__.py").write_text(PACKAGE)
    (tmp_path / "library" / "part.py").write_text("from library import SIZE\n")
    command = [sys.executable, "-c", JOBS.format(way)]
    finished = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (finished.returncode, finished.stderr) == (0, "")
