"""Seeded networks of several shapes."""

import numpy as np


def random_lists(seed, size, most_links, reach=None):
    """Lists of 0 to `most_links` links. With `reach`, to near positions only, so paths are long."""
    rng = np.random.default_rng(seed)
    lists = []
    for item in range(size):
        count = rng.integers(most_links + 1)
        offsets = (
            rng.integers(-reach, reach + 1, count) if reach else rng.integers(size, size=count)
        )
        targets = ((item + offsets) % size).tolist()
        lists.append([target for target in dict.fromkeys(targets) if target != item])
    return lists


def edges(lists):
    return [(source, target) for source, links in enumerate(lists) for target in links]
