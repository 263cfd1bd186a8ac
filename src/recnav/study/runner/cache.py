"""Keep what the jobs of one worker would each load again."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Past this many results, or bytes in their files, the least recently used ones go.
_MOST_RESULTS, _MOST_BYTES = 32, 2**30
_results: dict[str, tuple[Any, dict[Path, int]]] = {}


def cached(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A path among the arguments counts as the same only while its file is unchanged."""

    @wraps(function)
    def recall(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        files = {each: each.stat() for each in (*args, *kwargs.values()) if isinstance(each, Path)}
        versions = [(status.st_ino, status.st_ctime_ns) for status in files.values()]
        key = repr((function, args, kwargs, versions))
        sizes = {p: s.st_size for p, s in files.items()}
        _results[key] = _results.pop(key) if key in _results else (function(*args, **kwargs), sizes)
        while len(_results) > _MOST_RESULTS or _bytes_besides(sizes) > _MOST_BYTES:
            del _results[next(iter(_results))]
        return _results[key][0]

    return recall


def _bytes_besides(needed: dict[Path, int]) -> int:
    sizes = {path: size for _, files in _results.values() for path, size in files.items()}
    return sum(size for path, size in sizes.items() if path not in needed)
