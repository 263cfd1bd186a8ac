"""Night after night, and under limits on changes and on depth."""

import igraph
import numpy as np
import pandas as pd
import pytest

import recnav
from recnav import repair_links

SIZE, N = 400, 5


def vectors(night):
    """Clustered items that drift a little each night."""
    rng = np.random.default_rng(0)
    start = rng.normal(size=(16, 8))[rng.integers(16, size=SIZE)] + 0.7 * rng.normal(size=(SIZE, 8))
    return start + 0.02 * rng.normal(size=(30, SIZE, 8))[:night].sum(axis=0)


def lists_of(night):
    network = recnav.build_network(recnav.make_catalog(embeddings=vectors(night)), n=N)
    return network.to_pandas()[["source", "target", "similarity"]]


def pairs(links):
    return set(zip(links["source"], links["target"], strict=True))


def graph(links):
    return igraph.Graph(SIZE, list(pairs(links)), directed=True)


def true_relevance(links, night):
    unit = vectors(night) / np.linalg.norm(vectors(night), axis=1, keepdims=True)
    return (unit[links["source"]] * unit[links["target"]]).sum() / lists_of(night)[
        "similarity"
    ].sum()


@pytest.mark.parametrize("from_vectors", [False, True])
def test_thirty_nights_change_little_and_lose_nothing(from_vectors):
    def repaired(night, previous=None, missions=1):
        source = vectors(night) if from_vectors else lists_of(night)
        return repair_links(source, top=N, previous=previous, missions=missions)

    links = repaired(0).links
    for night in range(1, 31):
        repair = repaired(night, links, missions=4000 if night == 30 else 1)
        changed = len(pairs(repair.links) - pairs(links))
        assert changed == repair.summary["since_previous"]["links_added"]
        assert changed <= 1.3 * len(pairs(lists_of(night)) - pairs(lists_of(night - 1)))
        links = repair.links
        assert graph(links).is_connected("strong")
        assert true_relevance(links, night) >= 0.95
        assert repair.summary["click_floor_met"]
        if night % 10 == 1:
            assert repaired(night, links).links.equals(links)
    fresh = repaired(30, missions=4000).summary["after"]["success"]
    assert repair.summary["after"]["success"] > 0.85 * fresh


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"fewest_swaps": True},
        {"refine": True, "refinement": {"rounds": 2}},
        {"max_changes": 10},
        {"max_changes": 150},
        {"pin": 2, "exclude": [3, 4], "fill": 7},
        {"entries": [0], "max_depth": 5},
    ],
)
def test_equal_input_changes_nothing(options):
    links = None
    for night in (0, 1):
        links = repair_links(lists_of(night), previous=links, missions=1, **options).links
        assert repair_links(lists_of(night), previous=links, missions=1, **options).links.equals(
            links
        )


def test_items_come_and_go_and_todays_rules_hold():
    today, links = lists_of(0), repair_links(lists_of(0), missions=1).links
    today = today.replace({"source": {7: 900}, "target": {7: 900}})
    repair = repair_links(today, previous=links, exclude=[5], pin=1, rules_beat_pins=True)
    targets = set(repair.links["target"])
    assert (900 in targets, 7 in targets, 5 in targets) == (True, False, False)
    assert pairs(today.groupby("source").head(1).query("target != 5")) <= pairs(repair.links)
    assert repair.summary["after"]["largest_scc"] == SIZE - 1
    assert len(pairs(repair.links) - pairs(links)) < 0.1 * len(links)


def test_a_cap_holds_and_more_changes_buy_more():
    given, cores = lists_of(0), []
    for cap in (0, 3, 40):
        repair = repair_links(given, max_changes=cap, missions=3000)
        assert len(pairs(repair.links) - pairs(given)) == cap
        assert len(repair.links) == len(given)
        cores.append(max(graph(repair.links).connected_components().sizes()))
        assert bool(repair.summary["failures"]) == (cores[-1] < SIZE)
    assert cores == sorted(set(cores))
    assert cores[-1] == SIZE
    plain = repair_links(given, fewest_swaps=True, missions=3000).summary["after"]["success"]
    assert repair.summary["after"]["success"] > plain


def test_a_single_change_goes_where_it_connects_most():
    rings = [range(20), range(20, 35), range(35, 38)]
    rows = [
        (a, ring[(at + step) % len(ring)])
        for ring in rings
        for at, a in enumerate(ring)
        for step in (1, 2)
    ]
    given = pd.DataFrame([*rows, (20, 0), (35, 0)], columns=["source", "target"])
    assert repair_links(given, max_changes=1).summary["after"]["largest_scc"] == 35


@pytest.mark.parametrize(
    ("limit", "within"), [(2, 1 + N + N**2), (3, 1 + N + N**2 + N**3), (5, SIZE)]
)
def test_as_many_items_come_within_the_depth_as_the_lists_have_room_for(limit, within):
    repair = repair_links(lists_of(0), entries=[0], max_depth=limit, missions=1)
    made = graph(repair.links)
    assert made.is_connected("strong")
    assert sum(depth <= limit for depth in made.distances(0)[0]) == within
    assert repair.summary["beyond_max_depth"] == SIZE - within


def test_a_tight_depth_does_not_unsettle_the_lists_and_spends_the_whole_cap():
    options = {"entries": [0], "max_depth": 4, "missions": 1}
    links = repair_links(lists_of(0), **options).links
    for night in (1, 2, 3):
        previous, links = links, repair_links(lists_of(night), previous=links, **options).links
        own = pairs(lists_of(night)) - pairs(lists_of(night - 1))
        assert len(pairs(links) - pairs(previous)) <= 1.3 * len(own)
    capped = repair_links(lists_of(0), max_changes=60, **options)
    assert capped.summary["links_added"] == 60
    assert "The cap on changes allows no more" in " ".join(capped.findings)


@pytest.mark.parametrize("shift", [0, 0.85, 2])
def test_kept_links_keep_their_scores_and_none_rises_along_a_list(shift):
    given = lists_of(0).assign(similarity=lambda links: links["similarity"] - shift)
    links = repair_links(given, missions=1).links
    both = links.merge(given)
    assert len(links) > len(both)
    assert both["score"].equals(both["similarity"])
    assert links.groupby("source")["score"].diff().max() <= 0
