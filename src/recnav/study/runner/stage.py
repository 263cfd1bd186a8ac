"""What a rule records about its stage. Snakemake reruns a job when this changes."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypedDict

from pydantic_core import to_jsonable_python

from recnav._kernels.fingerprint import fingerprint
from recnav.settings.method import Method


class Stage(TypedDict):
    name: str
    arguments: dict[str, Any]
    code: str
    files: list[tuple[int, int] | None]


def stage(
    name: str, /, *, uses: Iterable[Method] = (), watch: Iterable[str | Path] = (), **arguments: Any
) -> Stage:
    """Describe a call of `recnav.study.stages.<name>.<name>` with these arguments.

    `uses` names the methods, which the stage imports only when it runs. `watch` names
    the user's own files: Snakemake alone misses one that is replaced by an older file.
    """
    modules = [
        f"recnav.study.stages.{name}",
        *(method.function.partition(":")[0] for method in uses),
    ]
    return Stage(
        name=name,
        arguments=to_jsonable_python(arguments),
        code=fingerprint(*modules),
        files=[_size_and_time(Path(path)) for path in watch],
    )


def _size_and_time(path: Path) -> tuple[int, int] | None:
    if not path.exists():
        return None
    status = path.stat()
    return status.st_size, status.st_mtime_ns
