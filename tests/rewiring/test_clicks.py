"""The floor on clicks and the refinement, on a shop whose visitors are known."""

import logging
from functools import cache

import igraph
import numpy as np
import pandas as pd
import pytest

from recnav._kernels.hashing import generator
from recnav.accuracy.clicks import estimate_clicks
from recnav.diversifiers.contract import build, optimised_by
from recnav.errors import InputError
from recnav.navigation import knowledge
from recnav.navigation.policies import Policy
from recnav.navigation.scenarios import point_to_point
from recnav.navigation.scores import scores_for
from recnav.navigation.walker import walk
from recnav.repair.evidence import Evidence
from recnav.repair.rewrite import rewrite_lists
from recnav.rewiring.rules import Rules
from recnav.settings.audit import RepairSettings
from recnav.settings.base import checked
from recnav.settings.measures import WalkSettings
from recnav.settings.method import method
from recnav.similarity.similarities import Similarities
from tests.accuracy.plain_accuracy import events_of, next_items
from tests.similarity.plain_similarity import ids_for

SIZE, N = 800, 4
QUICK = {"rounds": 6}


@cache
def shop():
    """The items, their similarities, and the chances of a visitor's next item."""
    rng = np.random.default_rng(0)
    tastes = rng.integers(20, size=SIZE)
    vectors = rng.normal(size=(20, 10))[tastes] + 0.8 * rng.normal(size=(SIZE, 10))
    items = pd.DataFrame(
        {
            "weight": 1 / rng.permutation(np.arange(5, SIZE + 5)),
            "genres": [[f"genre {taste % 7}"] for taste in tastes],
            "year": rng.integers(1950, 2000, SIZE),
        }
    )
    similarities = Similarities.of_vectors(vectors, ids_for(SIZE), 30, 0)
    pool = similarities.nearest
    chances = pool.adjacency(items["weight"].to_numpy()[pool.targets] ** 0.5 / pool.ranks).toarray()
    return items, similarities, chances / chances.sum(axis=1, keepdims=True)


def visits(seed):
    (items, _, chances), rng = shop(), np.random.default_rng(seed)
    starts = rng.choice(SIZE, 20_000, p=items["weight"] / items["weight"].sum())
    following = (chances.cumsum(axis=1)[starts] > rng.random((len(starts), 1))).argmax(axis=1)
    return np.column_stack([starts, following]).tolist()


def repaired(items=None, events=None, rules=None, threads=1, **options):
    similarities = shop()[1]
    evidence = Evidence(similarities.nearest.top(N), similarities, None, similarities.nearest)
    settings = RepairSettings(**options)
    return rewrite_lists(evidence, rules or Rules.none(SIZE), settings, threads, items, events)


def graph(network):
    edges = np.column_stack([network.sources, network.targets]).tolist()
    return igraph.Graph(SIZE, edges, directed=True)


def success(network):
    missions = point_to_point(SIZE, 3000, generator(0, "test"))
    scores = scores_for(knowledge.metadata(shop()[0], 10), missions)
    walks = walk(network, missions, scores, WalkSettings(recognize_targets=True), Policy(), 0)
    return (walks.finds > 0).mean()


def test_evidence_keeps_the_hits_of_other_visitors():
    items, similarities, _ = shop()
    held_out, plain = visits(1), similarities.nearest.top(N)

    def hits(network):
        lists = network.to_lists()
        return sum(sum(next_items(lists, visit)) for visit in held_out)

    assert hits(repaired(items, click_floor=0).network) < 0.85 * hits(plain)
    for events, least in ((None, 0.95), (events_of(visits(2)), 0.96)):
        network = repaired(items, events).network
        assert hits(network) > least * hits(plain)
        assert success(network) > 1.3 * success(plain)


@pytest.mark.parametrize("refine", [False, True])
@pytest.mark.parametrize("click_floor", [0.9, 0.99, 0.997])
def test_all_floors_and_the_guard_hold(click_floor, refine):
    items, similarities, _ = shop()
    before, weights = similarities.nearest.top(N), items["weight"].to_numpy()
    result = repaired(items, click_floor=click_floor, refine=refine, refinement=QUICK)
    after, summary = result.network, result.summary
    assert graph(after).is_connected("strong")
    assert after.similarity.sum() >= 0.95 * before.similarity.sum() - 1e-6
    assert (after.list_similarity() >= 0.8 * before.list_similarity() - 1e-6).all()
    kept = estimate_clicks(before, similarities, weights).model.kept(after, before)
    assert summary["expected_clicks_kept"] == pytest.approx(kept)
    assert kept >= click_floor
    assert (summary["expected_clicks_from"], summary["click_floor_met"]) == ("weights", True)


@pytest.mark.parametrize("refine", [False, True])
def test_busy_pages_get_no_far_worse_link_even_under_low_floors(refine):
    items = shop()[0]
    pairs = np.random.default_rng(0).random((SIZE, SIZE)) ** 400
    similarities = Similarities.of_pairs(pairs + pairs.T, ids_for(SIZE), 30, 0)
    evidence = Evidence(similarities.nearest.top(N), similarities, None, similarities.nearest)
    busiest = items["weight"].nlargest(50).index

    def worst(click_floor):
        low = {"floor": 0.3, "list_floor": 0, "click_floor": click_floor}
        settings = RepairSettings(**low, refine=refine, refinement=QUICK)
        result = rewrite_lists(evidence, Rules.none(SIZE), settings, 1, items)
        swaps = result.swaps[result.swaps["source"].isin(busiest)].groupby("source")
        ratios = swaps["added_similarity"].min() / swaps["removed_similarity"].max()
        return ratios.min(), result.summary["far_worse_on_busy_pages"] > 0

    (unguarded, is_counted), (guarded, is_still_counted) = worst(0), worst(0.01)
    assert unguarded < 0.5 <= guarded
    assert (is_counted, is_still_counted) == (True, False)


def test_without_a_floor_the_evidence_changes_nothing():
    with_all = repaired(shop()[0], events_of(visits(2)), click_floor=0).network
    assert with_all.to_lists() == repaired(click_floor=0).network.to_lists()


def test_an_exclusion_does_not_use_up_the_floor():
    items = shop()[0]
    rules = Rules(0, (items["weight"].rank(ascending=False) <= 40).to_numpy(), np.zeros(SIZE, "i"))
    summary = repaired(items, rules=rules, floor=0.9).summary
    assert summary["expected_clicks_by_rules_alone"] < 0.9
    assert summary["click_floor_met"]
    assert summary["swaps"] > 2 * summary["links_against_rules"]


def test_refining_helps_walkers_whatever_the_threads_and_logs_its_rounds(caplog):
    items = shop()[0]
    with caplog.at_level(logging.INFO):
        one, three = (repaired(items, threads=x, refine=True, refinement=QUICK) for x in (1, 3))
    assert one.network.to_lists() == three.network.to_lists()
    assert success(one.network) > 1.2 * success(repaired(items).network)
    assert one.summary["simulated_knowledge"] == ["metadata"]
    assert "round 6 of 6" in caplog.text


def test_refining_obeys_the_rules():
    items, similarities, _ = shop()
    rng = np.random.default_rng(0)
    rules = Rules(1, rng.random(SIZE) < 0.05, rng.integers(2, size=SIZE, dtype=np.int32))
    options = {"rules": rules, "floor": 0.8, "list_floor": 0.5}
    after = repaired(items, refine=True, refinement=QUICK, **options).network
    after.check_lists()
    assert after.to_lists() != repaired(items, **options).network.to_lists()
    assert after.top(1).to_lists() == similarities.nearest.top(1).to_lists()
    assert rules.allow(after.sources, after.targets)[after.ranks > 1].all()
    for group in range(2):
        members = np.flatnonzero((rules.groups == group) & ~rules.excluded)
        assert graph(after).subgraph(members).is_connected("strong")


def test_the_knowledge_is_the_first_that_the_items_allow():
    items, similarities, _ = shop()
    titled = pd.DataFrame({"title": [f"word{item % 40} thing" for item in range(SIZE)]})
    spec = {"use": "navigable", "refine": True, "refinement": {"rounds": 2}}
    refined = method("diversifiers", spec)
    for given, name in ((items, "metadata"), (titled, "title"), (None, "similarity")):
        assert set(optimised_by(refined, given)) == {"similarity", name}
        assert graph(build(refined, similarities, N, items=given)).is_connected("strong")
    for name in ("navigable", "mmr"):
        assert set(optimised_by(method("diversifiers", name), items)) <= {"similarity"}
    with pytest.raises(InputError, match="refined for title"):
        repaired(items, refine=True, refinement={"knowledge": ["title"]})


def test_refining_does_not_go_with_the_fewest_swaps():
    with pytest.raises(InputError, match="cannot go with"):
        checked(RepairSettings, {"refine": True, "fewest_swaps": True})
