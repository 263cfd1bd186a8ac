import numpy as np
import pytest
from scipy import stats

from recnav.navigation.success import success_table
from recnav.settings.measures import IntervalSettings


def summary(found, wanted, baseline=None, seed=0, **settings):
    baseline = None if baseline is None else baseline[None]
    table = success_table(found[None], wanted, IntervalSettings(**settings), seed, baseline)
    return {name: values.item() for name, values in table.items()}


@pytest.mark.parametrize("confidence", [0.8, 0.95])
@pytest.mark.parametrize(("hits", "trials"), [(0, 1), (0, 1200), (3, 10), (48, 1200), (20, 20)])
def test_one_target_a_mission_gets_wilsons_interval(hits, trials, confidence):
    ours = summary((np.arange(trials) < hits) * 1, np.ones(trials, int), confidence=confidence)
    theirs = stats.binomtest(hits, trials).proportion_ci(confidence, "wilson")
    assert (ours["ci_low"], ours["ci_high"]) == pytest.approx(tuple(theirs), abs=1e-6)


@pytest.mark.parametrize("confidence", [0.8, 0.95])
def test_bootstrap_and_paired_difference_agree_with_scipy(confidence):
    rng = np.random.default_rng(0)
    wanted = rng.integers(2, 9, 300)
    baseline = rng.binomial(wanted, 0.3)
    found = np.minimum(baseline + (rng.random(300) < 0.2), wanted)
    ours = summary(found, wanted, baseline, confidence=confidence, resamples=5000)
    for prefix, values in [("ci", found / wanted), ("difference", (found - baseline) / wanted)]:
        low, high = stats.bootstrap(
            [values], np.mean, confidence_level=confidence, method="percentile", rng=rng
        ).confidence_interval
        interval = ours[f"{prefix}_low"], ours[f"{prefix}_high"]
        assert interval == pytest.approx((low, high), abs=(high - low) / 25)


def test_success_is_the_mean_of_each_missions_share():
    ours = summary(np.array([2, 1, 0, 3]), np.array([2, 4, 2, 4]), np.array([1, 1, 0, 3]))
    assert (ours["success"], ours["completed"], ours["difference"]) == (0.5, 0.25, 0.125)


def test_an_interval_follows_the_seed_and_not_the_other_runs():
    found, wanted = np.random.default_rng(0).integers(8, size=(3, 99)), np.full(99, 7)
    together = success_table(found, wanted, IntervalSettings(), 0)
    assert summary(found[2], wanted) == {name: values[2] for name, values in together.items()}
    assert summary(found[2], wanted) != summary(found[2], wanted, seed=1)
