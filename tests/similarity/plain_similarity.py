"""Cosines and nearest neighbours from a whole items x items matrix, and vectors to try them on."""

import numpy as np

from tests.kernels.plain_chance import draw, name_hash


def ids_for(size):
    return [f"item {number:05}" for number in range(size)]


def tied_vectors(seed, size, features, density=0.3, values=(1, 2)):
    """Few distinct values, so that twins, ties and zero vectors abound."""
    rng = np.random.default_rng(seed)
    return rng.choice(values, (size, features)) * (rng.random((size, features)) < density)


def in_millionths(similarities):
    """Rounded, and 0 where negative."""
    return np.floor(np.maximum(similarities, 0) * 1e6 + 0.5001).astype(np.int64)


def cosines(vectors):
    lengths = np.linalg.norm(vectors, axis=1)
    lengths[lengths == 0] = 1
    return in_millionths(vectors @ vectors.T / np.outer(lengths, lengths))


def top_k(table, ids, k, seed):
    hashes = [name_hash(name, seed) for name in ids]
    lists = []
    for item, row in enumerate(table):
        cut = max(np.sort(row)[::-1][: k + 1].min(), 1)
        others = [other for other in np.flatnonzero(row >= cut).tolist() if other != item]
        luck = {other: (row[other], draw(hashes[item], hashes[other])) for other in others}
        lists.append(sorted(others, key=luck.get, reverse=True)[:k])
    return lists
