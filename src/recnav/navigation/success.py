"""From the walks' finds to success, with its 95% interval."""

from functools import lru_cache
from statistics import NormalDist

import numpy as np

from recnav._kernels.hashing import generator
from recnav.settings.measures import IntervalSettings


def success_table(
    found: np.ndarray,
    wanted: np.ndarray,
    settings: IntervalSettings,
    seed: int,
    baseline: np.ndarray | None = None,
) -> dict[str, np.ndarray]:
    """Summarise runs of the same missions. `found` has a row per run and a column per mission.

    Success is the mean share of a mission's targets that were found. Where every mission has one
    target its interval is Wilson's, else a bootstrap over missions. With the finds of a baseline,
    the paired difference from it is bootstrapped too.
    """
    shares = found / wanted
    success = shares.mean(axis=1)
    if (wanted == 1).all():
        low, high = wilson(success, len(wanted), settings.confidence)
    else:
        low, high = bootstrap(shares, settings, seed)
    table = {
        "success": success,
        "ci_low": low,
        "ci_high": high,
        "completed": (found == wanted).mean(axis=1),
    }
    if baseline is not None:
        gains = (found - baseline) / wanted
        table["difference"] = gains.mean(axis=1)
        table["difference_low"], table["difference_high"] = bootstrap(gains, settings, seed)
    return {name: values.round(6) + 0.0 for name, values in table.items()}


def wilson(share: np.ndarray, trials: int, confidence: float) -> tuple[np.ndarray, np.ndarray]:
    """Wilson's score interval of a binomial share."""
    spread = NormalDist().inv_cdf((1 + confidence) / 2) ** 2 / trials
    centre = (share + spread / 2) / (1 + spread)
    reach = np.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return np.maximum(centre - reach, 0), np.minimum(centre + reach, 1)


def bootstrap(
    values: np.ndarray, settings: IntervalSettings, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """The percentile interval of each row's mean. All rows get the same resamples."""
    means = values @ _resamples(values.shape[1], settings.resamples, seed).T / values.shape[1]
    tail = (1 - settings.confidence) / 2
    low, high = np.quantile(means, [tail, 1 - tail], axis=1)
    return low, high


def success_by_step(steps: np.ndarray, worth: np.ndarray, last_step: int) -> np.ndarray:
    """Success after 0 to `last_step` steps, from each find's step and its share of success."""
    return np.bincount(steps, worth, minlength=last_step + 1).cumsum().round(6)


@lru_cache(maxsize=2)
def _resamples(missions: int, resamples: int, seed: int) -> np.ndarray:
    """How often each resample draws each mission."""
    rng = generator(seed, "bootstrap")
    counts = np.empty((resamples, missions))
    for row in counts:
        row[:] = np.bincount(rng.integers(missions, size=missions), minlength=missions)
    return counts
