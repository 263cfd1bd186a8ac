"""How loops are compiled: without the GIL, and with a cache that cannot go stale."""

import hashlib
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import binding

from recnav._kernels.fingerprint import source_digest

Function = TypeVar("Function", bound=Callable[..., Any])

# Casts for kernels. An unsigned index spares the check for a negative one.
signed = cast(Callable[[Any], int], np.int64)
unsigned = cast(Callable[[Any], int], np.uint32)
# A helper is compiled anew for each constant that it is given, unless that is cast.
flag = cast(Callable[[bool], bool], np.bool_)

# Without Numba's runtime (`_nrt`), passing an array costs no reference count, which would
# otherwise dominate a small function in a hot loop.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a loop that Python calls. The caller allocates every array that it fills.

    Numba names the cache file after the function. With all that shapes the machine code in that
    name, an edit to a helper in another module is noticed, and unlike nodes share no file.
    """
    identity = f"{source_digest(function.__module__)} {_target()}"
    function.__qualname__ += "_" + hashlib.sha256(identity.encode()).hexdigest()[:12]
    try:
        return numba.njit(cache=True, **_OPTIONS)(function)
    except RuntimeError:  # No folder can be written to, so each process compiles for itself.
        return numba.njit(**_OPTIONS)(function)


def helper(function: Function) -> Function:
    """Compile a function for kernels to call. Python must not: a wrapper is slow to compile."""
    return numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function)


def inlined(function: Function) -> Function:
    """Compile a helper into its callers: in a hot loop, passing many arrays costs more than it."""
    return numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)


@cache
def _target() -> str:
    processor = binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
    chosen = numba.config.CPU_NAME, numba.config.CPU_FEATURES, numba.config.BOUNDSCHECK
    return repr((processor, chosen, numba.__version__))
