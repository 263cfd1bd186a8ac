import doctest
import importlib.util
import inspect
import subprocess
import sys

import pytest

import recnav


@pytest.mark.parametrize("library", ["sqlite3", "graph_tool"])
def test_compiled_libraries_load_after_pyarrow(library):
    if not importlib.util.find_spec(library):
        pytest.skip(f"needs {library}")
    subprocess.run([sys.executable, "-c", f"import pyarrow, recnav, {library}"], check=True)


@pytest.mark.parametrize("name", recnav.__all__)
def test_each_public_name_has_an_example_and_documents_its_parameters(name):
    public = getattr(recnav, name)
    text = inspect.getdoc(public)
    assert doctest.DocTestParser().get_examples(text)
    assert "Parameters\n---" in text or "Attributes\n---" in text
    if inspect.isfunction(public):
        described = text.split("Parameters")[1].split("Returns")[0]
        assert [
            name for name in inspect.signature(public).parameters if name not in described
        ] == []


def test_a_type_checker_sees_the_signatures():
    mypy = pytest.importorskip("mypy.api")
    code = "import recnav\nreveal_type(recnav.load_dataset('a'))\nrecnav.audit_links('a', tpo=5)\n"
    said = mypy.run(
        ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent", "-c", code]
    )[0]
    assert 'Revealed type is "recnav.catalog.Catalog"' in said
    assert 'Unexpected keyword argument "tpo"' in said
