import numpy as np
import pandas as pd
import pytest

SHOPPED = 120


@pytest.fixture
def shop():
    """The core a, b, c; `in` leads to it; it leads to the trap t, u and the dead end `end`."""
    pairs = "a b, a t, b c, b end, c a, in a, in tube, tube t, t u, u t"
    return pd.DataFrame([pair.split() for pair in pairs.split(",")], columns=["source", "target"])


@pytest.fixture
def shop_items():
    ids = ["a", "b", "c", "in", "t", "u", "end", "tube", "alone"]
    return pd.DataFrame(
        {
            "item": ids,
            "title": [f"Title of {name}" for name in ids],
            "traffic": [10, 10, 10, 20, 5, 5, 0, 0, 40],
            "cluster": [1, 1, 2, 2, 3, 3, 4, 4, None],
        }
    )


def visits(seed, users=400):
    """Users who drift along a ring of items, most of them near its start."""
    rng = np.random.default_rng(seed)
    starts = (SHOPPED * rng.random((users, 1)) ** 2).astype(int)
    items = (starts + rng.geometric(0.5, (users, 8)).cumsum(axis=1) - 1) % SHOPPED
    return pd.DataFrame(
        {
            "user": np.repeat([f"u{seed}-{user}" for user in range(users)], 8),
            "item": items.ravel(),
            "time": np.sort(rng.permutation(items.size).reshape(items.shape)).ravel(),
        }
    )
