"""Reachability and navigability of recommendation networks.

The public names are imported on first use, so that the command line and the workflow start fast.
"""

import ctypes
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

# A process keeps the first C++ runtime that it loads. pyarrow's wheel would load the system's,
# which can be too old for a conda environment's graph-tool and sqlite3.
with suppress(OSError):
    ctypes.CDLL(f"{sys.prefix}/lib/libstdc++.so.6")

_HOMES = {
    "audit_links": "recnav.audit.api",
    "Audit": "recnav.audit.api",
    "repair_links": "recnav.repair.api",
    "Repair": "recnav.repair.api",
    "InputError": "recnav.errors",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'recnav' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return [*globals(), *_HOMES]
