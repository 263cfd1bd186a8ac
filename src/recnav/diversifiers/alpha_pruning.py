"""Alpha-pruning with reverse links, as in the Vamana index (Subramanya et al., 2019)."""

import numpy as np

from recnav._kernels.compiling import kernel
from recnav._kernels.threads import in_threads
from recnav._kernels.ties import MILLION
from recnav.network import Links, Network
from recnav.similarity.lookup import Lookup, sum_similarities
from recnav.similarity.nearest import by_similarity
from recnav.similarity.similarities import Similarities


def alpha_pruning(similarities: Similarities, n: int, alpha: float, threads: int = 1) -> Network:
    """Prune each pool to n links, add every link's reverse, and prune the lists that overflow.

    Pruning keeps the nearest candidate, drops those that lie `alpha` times closer to it than to
    the item, and repeats. Distance is that of unit vectors, sqrt(2 - 2 x similarity). A list that
    ends up short is filled from its pool.
    """
    pool = similarities.nearest
    pruned = _prune(similarities, pool, np.ones(pool.size, dtype=bool), n, alpha, threads)
    reverse = similarities.score(pruned.reversed(), threads)
    both = by_similarity(pruned.extend(reverse.where(reverse.similarity > 0)), similarities.hashes)
    kept = _prune(similarities, both, both.lengths > n, n, alpha, threads)
    return by_similarity(kept.extend(pool.top(n)).top(n), similarities.hashes)


def _prune(
    similarities: Similarities,
    lists: Network,
    which: np.ndarray,
    n: int,
    alpha: float,
    threads: int,
) -> Network:
    lookup = similarities.lookup
    kept = np.ones(len(lists.targets), dtype=bool)
    # Given similarities can exceed 1; the largest then stands for distance 0.
    most = max(1.0, similarities.nearest.similarity.max(initial=0))

    def work(first: int, stride: int) -> None:
        items = np.flatnonzero(which)[first::stride].copy()
        room = np.zeros(lookup.width), np.empty(lists.lengths.max())
        _drop_covered(lookup, *room, lists.links, lists.similarity, items, n, alpha**2, most, kept)

    in_threads(work, threads)
    return lists.where(kept)


@kernel
def _drop_covered(
    lookup: Lookup,
    scratch: np.ndarray,
    between: np.ndarray,
    lists: Links,
    similarity: np.ndarray,
    items: np.ndarray,
    n: int,
    factor: float,
    most: float,
    kept: np.ndarray,
) -> None:
    for item in items:
        end, count = lists.offsets[item + 1], 0
        for link in range(lists.offsets[item], end):
            kept[link] &= count < n
            count += kept[link]
            if kept[link] and count < n:
                later = lists.targets[link + 1 : end]
                sum_similarities(lookup, scratch, lists.targets[link : link + 1], later, between)
                for place in range(len(later)):
                    other = link + 1 + place
                    if factor * (most - between[place] / MILLION) <= most - similarity[other]:
                        kept[other] = False
