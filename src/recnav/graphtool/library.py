"""graph-tool is optional, so it is imported only here, and only when it is needed."""

import importlib
import importlib.util
import warnings
from typing import Any

from recnav.errors import InputError


def require_graph_tool() -> None:
    """Fail in one line if it is not installed. This does not import it."""
    if importlib.util.find_spec("graph_tool") is None:
        raise InputError(
            "This needs graph-tool, which pip cannot install: get graph-tool-base from conda-forge."
        )


def graph_tool(seed: int | None = None) -> Any:
    """`graph_tool.all`. A seed sets its generators and NumPy's, which are global."""
    require_graph_tool()
    import numpy as np

    with warnings.catch_warnings():
        # It warns that it cannot draw without Cairo. We draw with Matplotlib.
        warnings.simplefilter("ignore", RuntimeWarning)
        # Some releases fail if one of their parts is imported before the others.
        gt: Any = importlib.import_module("graph_tool.all")
        # Without Cairo, `all` leaves out the layouts too.
        gt.sfdp_layout = importlib.import_module("graph_tool.draw").sfdp_layout
    if seed is None:
        return gt
    # With more threads, results depend on their timing.
    gt.openmp_set_num_threads(1)
    # A seed of 0 would tell it to seed itself from the system.
    positive = seed % (2**31 - 1) + 1
    gt.seed_rng(positive)
    np.random.seed(positive)  # noqa: NPY002
    return gt
