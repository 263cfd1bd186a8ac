"""When two numbers tie, and which one then wins."""

import numpy as np

from recnav._kernels.compiling import helper, signed

MILLION = 1_000_000.0
# Exact halves such as 1/128 must round one way, whichever side a sum's last bit falls on.
_HALF = 0.5001


@helper
def millionths(value: float) -> float:
    """The value rounded to 6 decimals, times a million. Similarities are compared so."""
    return np.floor(value * MILLION + _HALF)


def rounded(values: np.ndarray) -> np.ndarray:
    """Round an array to 6 decimals, as the kernels do."""
    return np.floor(values * MILLION + _HALF) / MILLION


@helper
def draw(key: int | np.uint64, number: int | np.uint64) -> np.uint64:
    """64 random bits that depend only on the two arguments (the SplitMix64 finaliser)."""
    bits = np.uint64(key) + np.uint64(number) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@helper
def draw_below(key: int | np.uint64, number: int, limit: int) -> int:
    """A whole number from 0 to `limit` - 1, uniformly."""
    return signed(draw(key, number) >> np.uint64(1)) % limit


@helper
def draw_share(key: int | np.uint64, number: int) -> float:
    """A number from 0 up to 1, uniformly."""
    return float(draw(key, number) >> np.uint64(11)) / 2.0**53
