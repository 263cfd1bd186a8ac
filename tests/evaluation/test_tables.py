import numpy as np
import pandas as pd
import pytest

from recnav.evaluation import reachability as tables
from recnav.evaluation.navigability import curve_table, is_circular, navigability_table
from recnav.navigation.outcomes import Outcomes, Run
from recnav.network import Network
from recnav.reachability.measures import measure
from recnav.settings.base import NetworkKey
from recnav.settings.measures import IntervalSettings
from recnav.study.config.study import load_settings

NETWORKS = {
    1: [[1], [0], [0], [2]],
    2: [[1, 3], [0, 2], [0], []],
    5: [[1, 3], [0, 2], [0], [2]],
}


def key(diversifier="none", n=5, algorithm="cf"):
    return NetworkKey("films", algorithm, diversifier, n)


def rows(table, first):
    return table.loc[:, first:].to_numpy().tolist()


@pytest.fixture(scope="module")
def measured():
    measured = {key(n=n): measure(Network.from_lists(lists)) for n, lists in NETWORKS.items()}
    for measures in measured.values():
        measures.summary["relevance"] = 1.0
    return measured


def test_reachability(measured):
    table = tables.summary_table(measured, {"films": np.array([10, 20, 60, 2])})
    promised = "dataset algorithm diversifier n items largest_scc components clustering diameter"
    assert list(table)[:16] == f"{promised} relevance in out tube tl_in tl_out other".split()
    np.testing.assert_equal(
        table[["n", "largest_scc", "in", "out", "scc_mean_ratings", "out_mean_ratings"]].to_numpy(),
        [[1, 2, 2, 0, 15, np.nan], [2, 3, 0, 1, 30, 2], [5, 4, 0, 0, 23, np.nan]],
    )


def test_component_sizes(measured):
    expected = [[1, 1, 2], [1, 2, 1], [2, 1, 1], [2, 3, 1], [5, 4, 1]]
    assert rows(tables.component_size_table(measured), "n") == expected


def test_eccentricities(measured):
    expected = [[1, 1, 2], [2, 1, 1], [2, 2, 2], [5, 2, 3], [5, 3, 1]]
    assert rows(tables.eccentricity_table(measured), "n") == expected


def test_membership_follows_successive_lengths_and_milestones(measured):
    lone = {key("random", 2): measured[key(n=1)]}
    assert rows(tables.membership_table(measured | lone, [1, 5, 20]), "n") == [
        [1, 2, "scc", "scc", 2],
        [1, 2, "in", "scc", 1],
        [1, 2, "in", "out", 1],
        [1, 5, "scc", "scc", 2],
        [1, 5, "in", "scc", 2],
        [2, 5, "scc", "scc", 3],
        [2, 5, "out", "scc", 1],
    ]


def foraged(*steps):
    """The outcomes of two missions that want 2 and 4 finds."""
    return Outcomes(
        np.array([2, 4]),
        np.array(list(map(len, steps))),
        np.concatenate(steps, dtype=int, casting="unsafe"),
    )


TITLE, BLIND = Run("foraging", "greedy", "title"), Run("foraging", "greedy", "random")
WALKED = {
    key(): {TITLE: foraged([1], [3]), BLIND: foraged([], [])},
    key("exprel"): {BLIND: foraged([], [2]), TITLE: foraged([1, 2], [2, 3])},
    key(n=20): {TITLE: foraged([1, 2], [1, 2, 3])},
}


def tabulated(walked, circular=lambda key, run: False):
    return navigability_table(
        walked, lambda key: key._replace(diversifier="none"), circular, IntervalSettings(), 0
    )


def test_navigability_is_compared_with_none_at_the_same_n_and_knowledge():
    table = tabulated(WALKED)
    assert list(table)[4:9] == ["scenario", "knowledge", "success", "ci_low", "ci_high"]
    columns = ["success", "ci_low", "ci_high", "completed", "difference", "difference_low"]
    assert table[["diversifier", "knowledge", *columns]].to_numpy().tolist() == [
        ["none", "title", 0.375, 0.25, 0.5, 0, 0, 0],
        ["none", "random", 0, 0, 0, 0, 0, 0],
        ["exprel", "random", 0.125, 0, 0.25, 0, 0.125, 0],
        ["exprel", "title", 0.75, 0.5, 1, 0.5, 0.375, 0.25],
        ["none", "title", 0.875, 0.75, 1, 0.5, 0, 0],
    ]


def test_curves_run_to_the_last_step_and_end_at_the_success():
    curves = curve_table(WALKED, {"foraging": 4})
    first = curves.iloc[:5]
    assert rows(first, "step") == [[0, 0], [1, 0.25], [2, 0.25], [3, 0.375], [4, 0.375]]
    assert curves.query("step == 4")["success"].tolist() == [0.375, 0, 0.125, 0.75, 0.875]


def test_a_study_without_missions_gives_empty_tables():
    assert tabulated({key(): {}}).empty
    assert curve_table({key(): {}}, {}).empty


def test_circular_pairings_are_marked_under_any_name():
    settings = load_settings(
        {
            "scenarios": ["point_to_point", "foraging", "two-berries"],
            "knowledge": ["title", "metadata", "era", "similarity", "alike"],
            "methods": {
                "scenarios": {"two-berries": {"use": "berrypicking", "goals": 2}},
                "knowledge": {
                    "era": {"use": "metadata", "year_scale": 30},
                    "alike": {"use": "similarity"},
                },
            },
        }
    )
    runs = {
        Run(scenario, "greedy", knowledge): foraged([], [])
        for scenario in settings.scenarios
        for knowledge in settings.knowledge
    }
    chosen = settings.chosen("scenarios"), settings.chosen("knowledge")
    assert not is_circular(Run("foraging", "greedy", "era"), *chosen, (), has_named_clusters=True)
    walked = {key(): runs, key("tuned"): runs}
    table = tabulated(
        walked,
        lambda key, run: is_circular(
            run, *chosen, ["similarity"] * (key.diversifier == "tuned"), False
        ),
    )
    goals_known = table["knowledge"].isin(["metadata", "era"]) & (
        table["scenario"] != "point_to_point"
    )
    tuned_for = table["knowledge"].isin(["similarity", "alike"]) & (table["diversifier"] == "tuned")
    pd.testing.assert_series_equal(table["circular"], goals_known | tuned_for, check_names=False)
