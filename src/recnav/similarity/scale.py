"""Users' scores come in any unit, but similarities are compared at 6 decimals."""

import sys

import numpy as np

_LARGEST = 1e9


def rescaled(scores: np.ndarray, least_median: float) -> np.ndarray:
    """Times a power of ten, if the positive ones are too small to tell apart or too large to sum.

    >>> rescaled(np.array([2e-9, 4e-9]), 0.01).round(6), rescaled(np.array([0.5, -3]), 0.01)
    (array([0.02, 0.04]), array([ 0.5, -3. ]))
    """
    positive = np.log10(scores[scores > 0])
    if not len(positive):
        return scores
    wanted = max(0, np.ceil(np.log10(least_median) - np.median(positive)))
    allowed = np.floor(np.log10(_LARGEST) - np.log10(np.abs(scores).max()))
    return scores * 10 ** min(wanted, allowed, sys.float_info.max_10_exp)


def lifted(scores: np.ndarray) -> np.ndarray:
    """Similarities must be positive, and a few scores that are not must not void all others.

    They count as half the least positive one. If a third are so, 0 does not mean nothing.

    >>> lifted(np.array([8, 4, 2, -1])), lifted(np.array([8, 4, 0, -1]))
    (array([8., 4., 2., 1.]), array([ 8,  4,  0, -1]))
    """
    is_low = scores <= 0
    if not 0 < 3 * is_low.sum() < len(is_low):
        return scores
    return np.where(is_low, scores[~is_low].min() / 2, scores)
