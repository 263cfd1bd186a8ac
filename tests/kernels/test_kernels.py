import os
import subprocess
import sys

import pytest

HELPER = """
from recnav._kernels.compiling import helper

@helper
def scale(value):
    return value * {}
"""
KERNEL = """
from recnav._kernels.compiling import kernel
from scaling import scale

@kernel
def loop(value):
    return scale(value) + 1
"""


@pytest.fixture
def start(tmp_path):
    """Start a process that prints the kernel's result, and whether it came from the cache."""
    (tmp_path / "scaling.py").write_text(HELPER.format(2))
    (tmp_path / "looping.py").write_text(KERNEL)
    paths = os.pathsep.join([str(tmp_path), *sys.path])
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONPATH": paths}

    def process(argument=5, after_import=""):
        code = f"from looping import loop\n{after_import}\n"
        code += f"print(loop({argument}), 'cached' if loop.stats.cache_hits else 'compiled')"
        command = [sys.executable, "-B", "-c", code]
        return subprocess.Popen(command, cwd=tmp_path, env=env, stdout=subprocess.PIPE, text=True)

    return process


def printed(process):
    return process.communicate()[0].strip()


def test_an_edit_to_a_helper_in_another_file_is_noticed(tmp_path, start):
    assert printed(start()) == "11 compiled"
    (tmp_path / "scaling.py").write_text(HELPER.format(3))
    assert printed(start()) == "16 compiled"


def test_an_edit_between_import_and_first_call_does_not_poison_the_cache(start):
    edit = f"import pathlib; pathlib.Path('scaling.py').write_text({HELPER.format(3)!r})"
    assert printed(start(after_import=edit)) == "11 compiled"
    assert printed(start()) == "16 compiled"


def test_several_processes_may_compile_at_once(start):
    at_once = [start(argument) for argument in (5, 0.25, 5)]
    assert [printed(process).split()[0] for process in at_once] == ["11", "1.5", "11"]
    assert [printed(process) for process in [start(5), start(0.25)]] == ["11 cached", "1.5 cached"]


def test_the_first_call_leaves_the_table_of_types_that_other_threads_read(start):
    check = (
        "from numba.core.typing.typeof import typeof_impl\n"
        "known = set(typeof_impl.registry)\n"
        "loop(5)\n"
        "assert set(typeof_impl.registry) == known"
    )
    assert printed(start(after_import=check)) == "11 compiled"
