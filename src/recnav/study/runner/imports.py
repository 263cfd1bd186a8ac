"""One import at a time, although jobs share a process."""

import _imp
import importlib
from typing import Any


def import_in_turn() -> None:
    """Make a thread that imports wait until no other thread does.

    Python locks each module apart. Two threads that enter one library by different modules then
    see half of it, or fail with a deadlock. Methods, Numba and scikit-learn all import on first
    use, in the middle of a job, so the lock sits where every way to import passes. It is the
    interpreter's own, which is reentrant and survives a fork.
    """
    machinery: Any = importlib.import_module("importlib._bootstrap")
    find_and_load = machinery._find_and_load

    def in_turn(*arguments: Any, **options: Any) -> Any:
        _imp.acquire_lock()
        try:
            return find_and_load(*arguments, **options)
        finally:
            _imp.release_lock()

    machinery._find_and_load = in_turn
