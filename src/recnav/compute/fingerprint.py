"""Digests of source code, so that an edit reruns the stages that import it and no other."""

import ast
import hashlib
import importlib.metadata
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import recnav

_PACKAGE_ROOT = Path(recnav.__file__).parent.parent
# Settings reach a stage as values, and the rule records those.
_LEFT_OUT = ("recnav.settings",)
# These have no say in a result, and a new release of one should not start the downloads again.
_PLUMBING = {"certifi", "filelock", "pydantic", "requests", "tenacity", "tqdm", "urllib3"}
_DISTRIBUTIONS = {"sklearn": "scikit-learn"}


@cache
def fingerprint(*modules: str) -> str:
    """Digest the modules and all that they import from their own folder tree, without import.

    Any other library that they import counts by its version.
    """
    digests: dict[str, str] = {}
    pending = [(module, root) for module in modules if (root := _root_of(module))]
    while pending:
        module, root = pending.pop()
        path = _file_of(module, root)
        if module in digests or path is None or module.startswith(_LEFT_OUT):
            continue
        digests[module], imported = _read(path, module)
        for name in imported:
            if name.startswith("recnav."):
                pending.append((name, _PACKAGE_ROOT))
                continue
            package = name.split(".")[0]
            if root != _PACKAGE_ROOT or package == module.split(".")[0]:
                pending.append((name, root))
            if package != "recnav" and (version := _version_of(package)):
                digests[f"{package} version"] = version
    return hashlib.sha256(repr(sorted(digests.items())).encode()).hexdigest()[:16]


@cache
def _version_of(package: str) -> str | None:
    if package in sys.stdlib_module_names or package in _PLUMBING:
        return None
    try:
        return importlib.metadata.version(_DISTRIBUTIONS.get(package, package))
    except importlib.metadata.PackageNotFoundError:
        return None


def _root_of(module: str) -> Path | None:
    roots = [_PACKAGE_ROOT] if module.startswith("recnav.") else map(Path, sys.path)
    return next((root for root in roots if _file_of(module, root)), None)


@cache
def _file_of(module: str, root: Path) -> Path | None:
    stem = root.joinpath(*module.split("."))
    return next((f for f in (stem.with_suffix(".py"), stem / "__init__.py") if f.is_file()), None)


@cache
def _read(path: Path, module: str) -> tuple[str, list[str]]:
    """The digest of a module with the data files beside it that it names, and its imports."""
    source = path.read_bytes()
    digest = hashlib.sha256(source)
    for data in sorted(path.parent.iterdir()):
        if data.suffix != ".py" and data.name.encode() in source and data.is_file():
            digest.update(data.read_bytes())
    package = module if path.name == "__init__.py" else module.rpartition(".")[0]
    return digest.hexdigest(), list(_imports(ast.parse(source), package))


def _imports(node: ast.AST, package: str) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        parents = package.rsplit(".", node.level - 1)[:1] if node.level else []
        origin = ".".join(filter(None, [*parents, node.module]))
        yield origin
        yield from (f"{origin}.{alias.name}" for alias in node.names)
    else:
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                yield from _imports(child, package)
