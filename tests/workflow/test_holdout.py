"""A study that holds events out."""

from itertools import pairwise

import pandas as pd
import pytest

import recnav
from recnav.study.config.study import load_settings
from tests.refusals import refused
from tests.shops import visits
from tests.workflow.studies import Study

CONFIG = {
    "study": "held",
    "datasets": ["shop", "sample-films"],
    "own_datasets": {"shop": {"ratings": "visits.csv"}},
    "algorithms": ["cf"],
    "diversifiers": ["mmr", "refined"],
    "methods": {
        "diversifiers": {
            "refined": {"use": "navigable", "refine": True, "refinement": {"rounds": 2}}
        }
    },
    "knowledge": ["metadata", "neighbors"],
    "n": [3],
    "missions": 30,
    "holdout": "users",
}
SHOP = {"datasets": ["shop"], "knowledge": ["neighbors"]}


@pytest.fixture(scope="module")
def held(tmp_path_factory):
    study = Study(tmp_path_factory.mktemp("held"), CONFIG).init()
    visits(0).to_csv(study.folder / "visits.csv", index=False)
    study.run(targets=[])
    return study


def test_the_table_equals_a_plain_count_and_pythons(held):
    opened, events = recnav.open_study(held.results), visits(0).astype({"item": str})
    users = set(pd.read_parquet(held.results / "holdout/shop/held_out.parquet")["user"])
    histories = events[events["user"].isin(users)].groupby("user")["item"].agg(list)
    assert 0.1 < len(users) / events["user"].nunique() < 0.3
    table = opened.accuracy.query("dataset == 'shop'").set_index("diversifier")
    for name, rate in table["hit_rate"].items():
        links = opened.network("shop", "cf", name, 3).to_pandas()
        lists = links.groupby("source")["target"].agg(set)
        steps = [(a, b) for items in histories for a, b in pairwise(items) if a != b and a in lists]
        assert rate == pytest.approx(sum(b in lists[a] for a, b in steps) / len(steps), abs=1e-6)

    catalog, refined = (
        recnav.hold_out(recnav.make_catalog(events)),
        CONFIG["methods"]["diversifiers"],
    )
    networks = [
        recnav.build_network(catalog, "cf", x, n=3) for x in ("none", "mmr", *refined.values())
    ]
    results = recnav.compare(networks, missions=10)
    assert results.accuracy["hit_rate"].tolist() == table["hit_rate"].tolist()
    for each in (results, opened):
        assert each.plot("tradeoff").axes[0].get_xlabel() == "Hits kept (%)"


def test_the_simulated_knowledge_is_circular_and_wins_nothing(held):
    gains = pd.read_csv(held.results / "tables/gains.csv").query("scenario == 'point_to_point'")
    circular = gains.query("verdict == 'circular'")[["dataset", "diversifier", "knowledge"]]
    assert circular.to_numpy().tolist() == [["sample-films", "refined", "metadata"]]
    runs = pd.read_csv(held.results / "tables/navigability.csv")
    curves = pd.read_csv(held.results / "tables/success_by_step.csv").query("step == 10")
    both = runs.drop(columns="success").merge(curves)
    assert both["success_within_10"].tolist() == pytest.approx(both["success"].tolist(), abs=2e-6)


def test_later_events_have_no_effect_on_any_network(held, tmp_path):
    study = held.copied_to(tmp_path / "copy").changed(**SHOP, holdout={"by": "time"})
    events, made = visits(0), []
    is_late = events["time"] > events["time"].quantile(0.81)
    for items in (events["item"], events["item"].mask(is_late, 7)):
        events.assign(item=items).to_csv(study.folder / "visits.csv", index=False)
        study.make("tables/accuracy.csv")
        links = [
            pd.read_parquet(path) for path in sorted(study.results.glob("networks/shop/*/*/*"))
        ]
        made.append((pd.concat(links), pd.read_csv(study.results / "tables/accuracy.csv")["hits"]))
    assert made[0][0].equals(made[1][0])
    assert not made[0][1].equals(made[1][1])


def test_a_holdout_needs_ratings():
    with refused("holdout: shop has no ratings"):
        load_settings({**SHOP, "own_datasets": {"shop": {"lists": "x.csv"}}, "holdout": {}})
