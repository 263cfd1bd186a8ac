"""Spread a kernel over a job's threads."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from numbers import Integral
from typing import TypeVar

from recnav.errors import InputError

Result = TypeVar("Result")


def available_cores() -> int:
    """The cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def thread_count(threads: int | None) -> int:
    """What a user asks for, but at most one thread per core, which is also the default."""
    if threads is not None and not (isinstance(threads, Integral) and threads >= 1):
        raise InputError(f"threads must be a whole number of at least 1, not {threads!r}.")
    return min(int(threads or available_cores()), available_cores())


def in_threads(work: Callable[[int, int], Result], threads: int) -> list[Result]:
    """Call `work(first, stride)` once per thread. Each takes every `stride`-th task.

    Numba's own `parallel=True` can abort the process when two of a user's threads use it.
    """
    if threads <= 1:
        return [work(0, 1)]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, range(threads), [threads] * threads))
