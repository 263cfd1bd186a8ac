"""Share what hundreds of small jobs in one process would each load again."""

import threading
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def remembered(
    most: int,
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Keep the `most` latest results. A path counts as the same only while its file is unchanged.

    Jobs that ask at the same time wait for one computation.
    """

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        entries: dict[str, tuple[threading.Lock, list[Result]]] = {}
        entries_lock = threading.Lock()

        @wraps(function)
        def recall(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
            key = repr(_identity((args, kwargs)))
            with entries_lock:
                lock, result = entries[key] = entries.pop(key, (threading.Lock(), []))
                if len(entries) > most:
                    del entries[next(iter(entries))]
            with lock:
                if not result:
                    result.append(function(*args, **kwargs))
                return result[0]

        return recall

    return decorate


def _identity(argument: Any) -> Any:
    if isinstance(argument, dict):
        return _identity(tuple(argument.items()))
    if isinstance(argument, tuple | list):
        return list(map(_identity, argument))
    if not isinstance(argument, Path):
        return argument
    status = argument.stat()
    return argument.absolute(), status.st_ino, status.st_size, status.st_mtime_ns
