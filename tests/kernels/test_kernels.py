import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np
import pytest

import recnav
from recnav._kernels.compiling import helper

HELPER = """
from recnav._kernels.compiling import helper

@helper
def scale(value):
    return value * {}
"""
KERNEL = """
from recnav._kernels.compiling import kernel
from recnav.scaling import scale

@kernel
def loop(value):
    return scale(value) + 1
"""


@pytest.fixture
def start(tmp_path):
    """Start a process that prints the kernel's result, and whether it came from the cache."""
    ignored = shutil.ignore_patterns("__pycache__", "workflow", "template")
    shutil.copytree(Path(recnav.__file__).parent, tmp_path / "recnav", ignore=ignored)
    (tmp_path / "recnav/scaling.py").write_text(HELPER.format(2))
    (tmp_path / "looping.py").write_text(KERNEL)
    paths = os.pathsep.join([str(tmp_path), *sys.path])
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONPATH": paths}

    def process(argument=5, after_import="", **variables):
        code = f"from looping import loop\n{after_import}\n"
        code += f"print(loop({argument}), 'cached' if loop.stats.cache_hits else 'compiled')"
        command = [sys.executable, "-B", "-c", code]
        return subprocess.Popen(
            command, cwd=tmp_path, env=env | variables, stdout=subprocess.PIPE, text=True
        )

    return process


def printed(process):
    return process.communicate()[0].strip()


def test_an_edit_to_a_helper_in_another_file_is_noticed(tmp_path, start):
    assert printed(start()) == "11 compiled"
    (tmp_path / "recnav/scaling.py").write_text(HELPER.format(3))
    assert printed(start()) == "16 compiled"


def test_an_edit_between_import_and_first_call_does_not_poison_the_cache(start):
    edit = f"import pathlib; pathlib.Path('recnav/scaling.py').write_text({HELPER.format(3)!r})"
    assert printed(start(after_import=edit)) == "11 compiled"
    assert printed(start()) == "16 compiled"


def test_several_processes_may_compile_at_once(start):
    assert [printed(process).split()[0] for process in [start(), start(), start()]] == ["11"] * 3
    assert printed(start()) == "11 cached"


def test_unlike_processors_share_no_file(tmp_path, start):
    assert printed(start()) == printed(start(NUMBA_CPU_NAME="generic")) == "11 compiled"
    assert len(list(tmp_path.glob("cache/**/*.nbi"))) == 2


def test_a_kernel_runs_where_no_folder_can_be_written(tmp_path, start):
    (tmp_path / "__pycache__").write_text("a file, since root may write into any folder")
    nowhere = dict.fromkeys(["NUMBA_CACHE_DIR", "HOME", "XDG_CACHE_HOME"], "/dev/null/nowhere")
    assert printed(start(**nowhere)) == printed(start(**nowhere)) == "11 compiled"


def call(function, argument):
    return numba.njit(lambda value: function(value))(argument)


def test_only_compiled_code_uses_a_helper():
    """A helper has no way in from Python, so that a call from there would crash."""

    def marks(node):
        return {ast.unparse(each) for each in getattr(node, "decorator_list", [])}

    def used(node):
        if isinstance(node, ast.Name):
            yield node.id
        elif not marks(node) & {"kernel", "helper", "inlined"}:
            for child in ast.iter_child_nodes(node):
                yield from used(child)

    root = Path(recnav.__file__).parent
    trees = {
        ".".join(path.relative_to(root.parent).with_suffix("").parts): ast.parse(path.read_text())
        for path in root.rglob("*.py")
    }
    helpers = {
        module: {node.name for node in tree.body if marks(node) & {"helper", "inlined"}}
        for module, tree in trees.items()
    }
    assert "has_link" in helpers["recnav.rewiring.draft"]
    for module, tree in trees.items():
        imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
        imported = {a.name for n in imports for a in n.names if a.name in helpers.get(n.module, ())}
        assert not set(used(tree)) & (helpers[module] | imported), module


def test_numba_still_compiles_without_reference_counts():
    """`_nrt=False` is not documented, and the walker is 4.7 times as slow without it."""
    compiled = helper(lambda array: array[1:][0])
    assert call(compiled, np.arange(3)) == 1
    assert "NRT_decref" not in compiled.inspect_llvm(compiled.signatures[0])
    with pytest.raises(Exception, match="NRT"):
        call(helper(lambda size: np.zeros(size).sum()), 3)


@pytest.mark.skipif(os.getenv("NUMBA_BOUNDSCHECK") != "1", reason="needs NUMBA_BOUNDSCHECK=1")
def test_the_run_with_bounds_checks_would_notice_a_bad_index():
    with pytest.raises(IndexError):
        call(helper(lambda array: array[3]), np.arange(3))
