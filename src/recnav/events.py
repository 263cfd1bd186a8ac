"""Who had which item, and when."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Events(NamedTuple):
    """One entry per rating, order line or view, in no particular order."""

    user_ids: list[str]
    """The distinct users, sorted as text."""
    users: NDArray[np.int32]
    """Positions in `user_ids`."""
    items: NDArray[np.int32]
    """Positions in a catalogue."""
    values: NDArray[np.float32]
    """The rating, or 1."""
    times: NDArray[np.float64] | None
    """Seconds since 1970, or any other number that orders a user's events. None if unknown."""
