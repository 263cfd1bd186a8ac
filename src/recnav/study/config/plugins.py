"""A plug-in's signature, found without importing it into Snakemake's process.

There, an import that hangs or crashes would stop the whole study.
"""

import ast
import json
import os
import subprocess
import sys
from functools import cache
from inspect import Parameter, Signature
from pathlib import Path
from tempfile import TemporaryDirectory

from recnav._kernels.fingerprint import source_file
from recnav.errors import InputError
from recnav.settings.method import imported_signature


@cache
def signature_of(function: str, seconds: float) -> Signature | None:
    """None if the import fails to end well within the time. Its jobs will then say why."""
    return _from_source(function) or _from_process(function, seconds)


def _from_source(function: str) -> Signature | None:
    """This works for a plain `def`, whose name nothing else in its module binds."""
    module, _, name = function.partition(":")
    try:
        tree = ast.parse(path.read_bytes() if (path := source_file(module)) else "")
    except SyntaxError as error:
        raise InputError(f"cannot load {function}: {error}") from None
    plain = [s for s in tree.body if isinstance(s, ast.FunctionDef) and s.name == name]
    uses = [n for n in ast.walk(tree) if name in (vars(n).get("id"), vars(n).get("name"))]
    if len(uses) != 1 or not plain or plain[0].decorator_list:
        return None
    given = plain[0].args
    positional = [*given.posonlyargs, *given.args]
    required = len(positional) - len(given.defaults)
    named = [(each, place >= required) for place, each in enumerate(positional)]
    named += zip(given.kwonlyargs, map(bool, given.kw_defaults), strict=True)
    return _signature({each.arg: has_default for each, has_default in named}, bool(given.kwarg))


def _from_process(function: str, seconds: float) -> Signature | None:
    with TemporaryDirectory() as folder:
        answer = Path(folder, "answer.json")
        command = [sys.executable, "-Pm", __name__, function, str(answer)]
        quiet = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
        try:
            subprocess.run(command, timeout=seconds, **quiet)  # type: ignore[call-overload]
            found = json.loads(answer.read_bytes())
        except (subprocess.TimeoutExpired, FileNotFoundError):
            return None
    if isinstance(found, str):
        raise InputError(found)
    return _signature(*found)


def _signature(has_defaults: dict[str, bool], takes_any: bool) -> Signature:
    parameters = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None if has_default else Parameter.empty)
        for name, has_default in has_defaults.items()
    ]
    return Signature(parameters + [Parameter("_options", Parameter.VAR_KEYWORD)] * takes_any)


def _describe(function: str) -> object:
    try:
        every = imported_signature(function).parameters.values()
    except InputError as error:
        return str(error)
    named = (p for p in every if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD))
    takes_any = any(p.kind == p.VAR_KEYWORD for p in every)
    return {p.name: p.default is not p.empty for p in named}, takes_any


if __name__ == "__main__":
    sys.path.append(str(Path.cwd()))
    Path(sys.argv[2]).write_text(json.dumps(_describe(sys.argv[1])))
    os._exit(0)  # A thread that the plug-in started would keep the process alive.
