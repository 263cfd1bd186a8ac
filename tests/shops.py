import pandas as pd
import pytest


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
