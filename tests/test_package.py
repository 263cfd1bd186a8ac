import importlib.util
import subprocess
import sys

import pytest


@pytest.mark.parametrize("library", ["sqlite3", "graph_tool"])
def test_compiled_libraries_load_after_a_module_that_starts_with_pyarrow(library):
    if not importlib.util.find_spec(library):
        pytest.skip(f"needs {library}")
    code = f"import recnav.study.stages.catalogs, {library}"
    subprocess.run([sys.executable, "-c", code], check=True)
