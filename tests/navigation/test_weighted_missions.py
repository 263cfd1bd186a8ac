import numpy as np
import pandas as pd
import pytest

from recnav.errors import InputError
from recnav.navigation.planning import plan_missions
from recnav.settings.measures import ClusterSettings
from recnav.settings.method import method

WEIGHTS = np.array([8, 0, 4, 1, 1, 2, 0, 0])
ITEMS = pd.DataFrame({"weight": WEIGHTS, "cluster": list("aabbccdd")})


def planned(name, items=ITEMS, **options):
    scenario = method("scenarios", {"use": name, "draw": "weight", **options})
    return plan_missions(items, [scenario], 8000, ClusterSettings(smallest=2), 0).get(name)


@pytest.mark.parametrize(
    ("name", "options"), [("point_to_point", {}), ("berrypicking", {"goals": 1}), ("foraging", {})]
)
def test_starts_follow_the_weights(name, options):
    shares = np.bincount(planned(name, **options).starts, minlength=8) / 8000
    assert shares == pytest.approx(WEIGHTS / 16, abs=0.02)
    assert not shares[WEIGHTS == 0].any()


def test_a_target_is_another_item_by_weight():
    missions = planned("point_to_point", ITEMS.rename(columns={"weight": "ratings"}))
    shares = np.zeros((8, 8))
    np.add.at(shares, (missions.starts, missions.members.targets[missions.goals[:, 0]]), 1 / 8000)
    expected = np.outer(WEIGHTS / 16 / (16 - WEIGHTS), WEIGHTS) * (1 - np.eye(8))
    assert shares == pytest.approx(expected, abs=0.015)
    assert not shares[expected == 0].any()


def test_what_has_no_weight_does_not_count():
    assert planned("berrypicking") is None
    assert planned("point_to_point", ITEMS.assign(weight=[1] + [0] * 7)) is None
    with pytest.raises(InputError, match="need weights or ratings"):
        planned("point_to_point", ITEMS[["cluster"]])
