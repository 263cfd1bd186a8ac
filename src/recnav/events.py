"""Who had which item, and when."""

from itertools import compress
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

from recnav.ratings import averaged, sorted_codes


class Events(NamedTuple):
    """One entry per rating, order line or view, in no particular order."""

    user_ids: list[str]
    users: NDArray[np.int32]
    """Positions in `user_ids`."""
    items: NDArray[np.int32]
    """Positions in a catalogue. Held-out events may name further items, past its end."""
    values: NDArray[np.float32]
    """The rating, or 1."""
    times: NDArray[np.float64] | None
    """Seconds since 1970, or any other number that orders a user's events. None if unknown."""

    @classmethod
    def of_matrix(cls, ratings: sparse.csr_array) -> Self:
        """From items x users. The users are named by their numbers."""
        entries = ratings.tocoo()
        users, items = entries.col.astype(np.int32), entries.row.astype(np.int32)
        user_ids = list(map(str, range(ratings.shape[1])))
        return cls(user_ids, users, items, entries.data.astype(np.float32), None)

    def matrix(self, size: int) -> sparse.csr_array:
        """Items x users, with repeated events averaged."""
        shape = size, len(self.user_ids)
        return averaged(self.values, self.items, self.users, shape).astype(np.float64)

    def where(self, kept: NDArray[np.bool_]) -> "Events":
        """The events in the mask, with only the users who still have one."""
        users = self.users[kept]
        is_left = np.bincount(users, minlength=len(self.user_ids)) > 0
        return Events(
            list(compress(self.user_ids, is_left)),
            (np.cumsum(is_left, dtype=np.int32) - 1)[users],
            self.items[kept],
            self.values[kept],
            None if self.times is None else self.times[kept],
        )


def collect_events(rows: pa.Table, ids: pa.Array) -> Events:
    """Gather rows of `user`, `item`, `rating` and perhaps `time`.

    Items that are not among the ids get the positions that follow theirs.

    >>> rows = pa.table({"user": ["v", "u"], "item": ["x", "b"], "rating": [1.0, 1.0]})
    >>> events = collect_events(rows, pa.array(["a", "b"]))
    >>> events.user_ids, events.items.tolist()
    (['u', 'v'], [2, 1])
    """
    user_ids, users = sorted_codes(rows["user"])
    names, codes = sorted_codes(rows["item"])
    places = pc.index_in(pa.array(names, ids.type), ids).fill_null(-1).to_numpy().copy()
    places[places < 0] = len(ids) + np.arange((places < 0).sum())
    values = rows["rating"].cast(pa.float32()).to_numpy()
    times = rows["time"].to_numpy() if "time" in rows.column_names else None
    return Events(user_ids.tolist(), users, places[codes], values, times)
