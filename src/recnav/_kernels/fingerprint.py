"""Digests of source code, so that an edit reruns or recompiles what uses it and nothing else.

Nothing here imports the code that it reads.
"""

import ast
import hashlib
import importlib.metadata
import importlib.util
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

# These have no say in a result, and a new release of one should not start the downloads again.
_PLUMBING = {
    "certifi",
    "filelock",
    "pydantic",
    "requests",
    "tenacity",
    "tqdm",
    "urllib3",
    "pydantic_core",
}
_DISTRIBUTIONS = {"sklearn": "scikit-learn", "PIL": "pillow", "yaml": "pyyaml"}
_FROM_RECNAV = re.compile(rb"(?m)^from (recnav[\w.]*) import ([\w, ]*)")
_DEFINITIONS = ast.FunctionDef | ast.ClassDef
_EVERYTHING = ""


class _Module(NamedTuple):
    digest: str
    uses: dict[str, set[str]]
    """For each top-level name, the names that it is made from. Imported ones have a colon."""


@cache
def fingerprint(*functions: str) -> str:
    """Digest the modules of these `module:function`s and all others whose names they use.

    Comments, docstrings and layout do not count. A library counts by its version.
    """
    own = {"recnav", *(re.split("[.:]", function)[0] for function in functions)}
    digests, pending, seen = {}, list(functions), set()
    while pending:
        if (reference := pending.pop()) in seen:
            continue
        seen.add(reference)
        module, _, name = reference.partition(":")
        package = module.partition(".")[0]
        if package not in own and (version := _version_of(package)) is not None:
            digests[package] = version
        elif (path := source_file(module)) and (
            package in own or "site-packages" not in path.parts
        ):
            digests[module], uses = _read(path, module)
            names = uses[_EVERYTHING] | uses.get(name, set()) if name else uses
            pending += [used if ":" in used else f"{module}:{used}" for used in names]
            pending += [f"{module}.{name}:"] * (name not in uses)
    known = sorted(pair for pair in digests.items() if pair[1])
    return hashlib.sha256(repr(known).encode()).hexdigest()[:16]


def source_digest(module: str) -> str:
    """Digest the bytes of a module and of all of recnav that it imports at its top.

    Every command does this for its kernels as it starts, so nothing is parsed.
    """
    sources, pending = {}, [module]
    while pending:
        if (name := pending.pop()) not in sources and (path := source_file(name)):
            sources[name], imported = _skim(path)
            pending += imported
    return hashlib.sha256(repr(sorted(sources.items())).encode()).hexdigest()


@cache
def source_file(module: str) -> Path | None:
    """The file that importing the module would run."""
    package, *parts = module.split(".")
    spec = importlib.util.find_spec(package) if package.isidentifier() else None
    if spec is None:
        return None
    stems = [Path(folder, *parts) for folder in spec.submodule_search_locations or ()]
    paths = [path for stem in stems for path in (stem / "__init__.py", Path(f"{stem}.py"))]
    paths = paths if parts else [Path(spec.origin or "")]
    return next((path for path in paths if path.suffix == ".py" and path.is_file()), None)


@cache
def _skim(path: Path) -> tuple[bytes, list[str]]:
    source = path.read_bytes()
    imported = [
        ".".join(filter(None, [origin.decode(), name.strip()]))
        for origin, names in _FROM_RECNAV.findall(source)
        for name in ["", *names.decode().split(",")]
    ]
    return hashlib.sha256(source).digest(), imported


@cache
def _version_of(package: str) -> str | None:
    """Empty if it does not matter, and None if the package is no installed library."""
    if package in sys.stdlib_module_names or package in _PLUMBING:
        return ""
    try:
        return importlib.metadata.version(_DISTRIBUTIONS.get(package, package))
    except importlib.metadata.PackageNotFoundError:
        return None


@cache
def _read(path: Path, module: str) -> _Module:
    source = path.read_bytes()
    try:
        tree = ast.parse(source)
    except SyntaxError:  # The job that imports it says where.
        return _Module(hashlib.sha256(source).hexdigest(), {_EVERYTHING: set()})
    package = module if path.name == "__init__.py" else module.rpartition(".")[0]
    uses: dict[str, set[str]] = {_EVERYTHING: set()}
    for statement in tree.body:
        used = set()
        is_import = isinstance(statement, ast.Import | ast.ImportFrom)
        for node in ast.walk(statement):
            if isinstance(node, ast.Name):
                used.add(node.id)
            elif isinstance(node, ast.Import | ast.ImportFrom):
                for name, origin in _imports(node, package):
                    (uses.setdefault(name, set()) if is_import else used).add(origin)
            elif _is_docstring(node):
                vars(node)["value"] = ast.Constant("")
        for name in _defined_by(statement):
            uses.setdefault(name, set()).update(used)
    code = ast.dump(tree)
    digest = hashlib.sha256(code.encode())
    # Data files and folders of templates that lie beside the module, and that it names.
    for data in sorted(path.parent.iterdir()):
        if (
            module.startswith("recnav.")
            and repr(data.name) in code
            and not source_file(f"{package}.{data.name}")
        ):
            for file in sorted(data.iterdir()) if data.is_dir() else [data]:
                digest.update(file.read_bytes())
    return _Module(digest.hexdigest(), uses)


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _defined_by(statement: ast.stmt) -> list[str]:
    """Any statement but a plain definition may have effects, so it counts for every name."""
    match statement:
        case ast.Assign(targets=[ast.Name(name)]) | ast.AnnAssign(target=ast.Name(name)):
            return [name]
    return [statement.name if isinstance(statement, _DEFINITIONS) else _EVERYTHING]


def _imports(node: ast.Import | ast.ImportFrom, package: str) -> Iterator[tuple[str, str]]:
    """Each name that is bound, and its `module:name`."""
    for alias in node.names:
        if isinstance(node, ast.Import):
            yield alias.asname or alias.name.partition(".")[0], f"{alias.name}:"
            continue
        parents = package.rsplit(".", node.level - 1)[:1] if node.level else []
        origin = ".".join(filter(None, [*parents, node.module]))
        yield (alias.asname or alias.name).strip("*"), f"{origin}:{alias.name.strip('*')}"
