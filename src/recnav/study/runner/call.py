"""Run a stage for a rule: typed arguments, a log of its own and atomic outputs."""

import importlib
import inspect
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import validate_call
from threadpoolctl import threadpool_limits

from recnav.errors import InputError
from recnav.io.atomic import atomic_path
from recnav.study.runner.imports import import_in_turn
from recnav.study.runner.logs import logger, logging_to
from recnav.study.runner.stage import Stage

Files = Mapping[str, str | Sequence[str]]

# Now, before Snakemake starts a thread for any job.
import_in_turn()


def call(stage: Stage, input: Files, output: Files, log: Sequence[str], threads: int) -> None:
    """Call the stage in this thread, with each named file and setting as a keyword argument.

    The stage gets `threads` only if it asks for them. It writes to drafts, which become the
    outputs once it has returned.
    """
    with logging_to(Path(log[0])), ExitStack() as drafts:
        started = time.perf_counter()
        logger.info("%s %s", stage["name"], json.dumps(stage["arguments"]))
        function, takes_threads = _load(stage["name"])
        outputs = {
            name: _each(paths, lambda path: drafts.enter_context(atomic_path(Path(path))))
            for name, paths in output.items()
        }
        extra = {"threads": threads} if takes_threads else {}
        function(**_plain(input), **outputs, **stage["arguments"], **extra)
        logger.info("done in %.3f s", time.perf_counter() - started)


def call_apart(stage: Stage, input: Files, output: Files, log: Sequence[str], threads: int) -> None:
    """Like `call`, in a process of its own: for long jobs, and those that start processes."""
    job = json.dumps([stage, _plain(input), _plain(output), [str(log[0])], threads])
    # -P keeps the study's folder, with the user's own modules, behind the libraries.
    with subprocess.Popen(
        [sys.executable, "-Pm", "recnav.study.runner"], stdin=subprocess.PIPE
    ) as child:
        # The pipe stays open: the child takes its end for the death of this process.
        assert child.stdin
        child.stdin.write(f"{job}\n".encode())
        child.stdin.flush()
        child.wait()
    if child.returncode:
        raise InputError(f"{stage['name']} failed; see the message above and {log[0]}")


@cache
def _load(name: str) -> tuple[Callable[..., None], bool]:
    function = getattr(importlib.import_module(f"recnav.study.stages.{name}"), name)
    # Jobs bring their own threads, and sums in BLAS depend on its thread count.
    threadpool_limits(1)
    os.environ.update(OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")  # for a BLAS loaded later
    return validate_call(function), "threads" in inspect.signature(function).parameters


def _plain(files: Files) -> dict[str, Any]:
    return {name: _each(paths, str) for name, paths in files.items()}


def _each(paths: str | Sequence[str], convert: Callable[[str], Any]) -> Any:
    return convert(paths) if isinstance(paths, str) else [convert(path) for path in paths]
