"""How loops are compiled: without the GIL, and with a cache that cannot go stale."""

import hashlib
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.registry import cpu_target

from recnav.compute.fingerprint import fingerprint

Function = TypeVar("Function", bound=Callable[..., Any])

# Casts for kernels. An unsigned index spares the check for a negative one.
signed = cast(Callable[[Any], int], np.int64)
unsigned = cast(Callable[[Any], int], np.uint32)

_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# Numba would register its last types during the first call, while a call in another thread may be
# walking their table: "dictionary changed size during iteration".
cpu_target.target_context.refresh()


def kernel(function: Function) -> Function:
    """Compile a loop that Python calls. The caller allocates every array that it fills."""
    compiled = helper(function)
    cast(Any, compiled)._cache = _SharedCache(function)
    return compiled


def helper(function: Function) -> Function:
    """Compile a function that kernels call.

    Without Numba's runtime, passing an array costs no reference count, which would otherwise
    dominate a small function in a hot loop.
    """
    return numba.njit(**_OPTIONS)(function)


def inlined(function: Function) -> Function:
    """Compile a helper into its callers: in a hot loop, passing many arrays costs more than it."""
    return numba.njit(forceinline=True, **_OPTIONS)(function)


class _SharedCache(FunctionCache):
    """A file of its own for each source, signature and processor.

    Numba's own cache misses an edit to a helper in another module. It also numbers a function's
    variants in one index, so two unlike nodes that compile at once can swap their machine code.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        # Read at import: by the first call, the files may no longer hold the code that runs.
        self._source = fingerprint(function.__module__)

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        key = super()._index_key(signature, codegen)
        identity = repr((key, self._source, numba.__version__))
        variant = hashlib.sha256(identity.encode()).hexdigest()[:16]
        self._cache_file = IndexDataCacheFile(
            self._cache_path, f"{self._impl.filename_base}.{variant}", self._source
        )
        return key
