"""Mutual proximity (Schnitzer et al., 2012), the usual cure for hubs."""

import numpy as np
from scipy.special import log_ndtr

from recnav._kernels.ties import MILLION
from recnav.network import Network
from recnav.similarity.candidates import find_candidates
from recnav.similarity.nearest import by_similarity
from recnav.similarity.similarities import Similarities


def mutual_proximity(similarities: Similarities, n: int, sample: int, threads: int = 1) -> Network:
    """Link to the n candidates whose similarity is most exceptional for both ends.

    Each item's similarities are taken as normal, with the mean and deviation that it has with a
    seeded sample of items. A pair's proximity is the product of its two cumulative probabilities.
    """
    candidates = find_candidates(similarities)
    candidates = candidates.select(candidates.outward > 0)
    mean, deviation = _moments(similarities, sample)
    ours, theirs = (
        (candidates.outward - mean[end]) / deviation[end]
        for end in (candidates.sources, candidates.targets)
    )
    # The log of 1 - proximity, which stays exact where the proximity itself rounds to 1.
    distance = np.logaddexp(log_ndtr(-ours), log_ndtr(ours) + log_ndtr(-theirs))
    ranked = Network.from_lengths(np.diff(candidates.offsets), candidates.targets, -distance)
    return similarities.score(by_similarity(ranked, similarities.hashes).top(n), threads)


def _moments(similarities: Similarities, sample: int) -> tuple[np.ndarray, np.ndarray]:
    sums, squares, counts = np.zeros((3, similarities.size))
    for reference in np.argsort(similarities.hashes)[:sample]:
        values = similarities.towards(reference)
        values[reference] = 0
        sums += values
        squares += values**2
        counts += 1
        counts[reference] -= 1
    mean = sums / np.maximum(counts, 1)
    variance = squares / np.maximum(counts, 1) - mean**2
    return mean, np.sqrt(np.maximum(variance, 1 / MILLION**2))
