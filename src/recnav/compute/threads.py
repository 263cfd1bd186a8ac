"""Spread a kernel over a job's threads."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")


def available_cores() -> int:
    """The cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_threads(work: Callable[[int, int], Result], threads: int) -> list[Result]:
    """Call `work(first, stride)` once a thread. Each takes tasks first, first + stride, and so on.

    Numba's own `parallel=True` aborts the process when two jobs use it at once.
    """
    if threads <= 1:
        return [work(0, 1)]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, range(threads), [threads] * threads))
