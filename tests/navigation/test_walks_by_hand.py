from collections import Counter

import numpy as np
import pytest
from scipy import sparse

from recnav.errors import InputError
from recnav.navigation import knowledge, policies
from recnav.navigation.knowledge import Knowledge
from recnav.navigation.missions import Missions
from recnav.navigation.scores import scores_for
from recnav.navigation.walker import walk
from recnav.network import Network
from recnav.settings.measures import WalkSettings

GREEDY = policies.greedy()


def walks(lists, known, start, goals, find_all=False, count=1, walker=GREEDY, **settings):
    """The path and the steps of the finds, for `count` copies of one mission."""
    network = Network.from_lists(lists)
    missions = Missions.of([start] * count, [goals] * count, find_all)
    scores = scores_for(known(network) if callable(known) else known, missions)
    walked = walk(network, missions, scores, WalkSettings(**settings), walker, 0, trace=True)
    return [
        (path[path >= 0].tolist(), finds[finds > 0].tolist())
        for finds, path in zip(walked.finds, walked.paths, strict=True)
    ]


def first_clicks(*arguments, **options):
    clicks = Counter(path[0] for path, _ in walks(*arguments, count=4000, **options))
    return {item: count / 4000 for item, count in clicks.items()}


def scoring(rows):
    """Candidate c scores rows[t][c] for target t."""
    rows = np.array(rows, dtype=float)
    return Knowledge(sparse.eye_array(len(rows), format="csr"), sparse.csr_array(rows))


def liking(*scores):
    """The same scores for every target."""
    return scoring([scores] * len(scores))


TRAP = [[1, 3], [2], [0], [4], []]
LURED = liking(0, 5, 0, 1, 0)


def test_the_best_unvisited_link_is_clicked_and_each_step_back_costs_one():
    assert walks(TRAP, LURED, 0, [[4]]) == [([1, 2, 1, 0, 3, 4], [6])]


def test_a_find_on_the_last_step_counts_and_none_after():
    assert walks(TRAP, LURED, 0, [[4]], steps=6)[0][1] == [6]
    assert walks(TRAP, LURED, 0, [[4]], steps=5) == [([1, 2, 1, 0, 3], [])]


def test_the_walker_gives_up_when_it_cannot_go_back():
    assert walks([[1], [], []], knowledge.random, 0, [[2]]) == [([1, 0], [])]
    assert walks([[], []], knowledge.optimal, 0, [[1]]) == [([], [])]


def test_a_goal_gets_50_steps():
    chain = [[item + 1] for item in range(60)] + [[]]
    assert [walks(chain, knowledge.random, 0, [[t]])[0][1] for t in (50, 51)] == [[50], []]


def test_a_target_in_sight_is_passed_unless_it_is_recognised():
    assert walks(TRAP, LURED, 0, [[3]])[0][1] == [5]
    assert walks(TRAP, LURED, 0, [[3]], recognize_targets=True) == [([3], [1])]


def test_scores_that_tie_at_6_decimals_are_equally_likely():
    shares = first_clicks([[1, 2, 3], [], [], []], liking(0, 0.5, 0.5000001, 0.499999), 0, [[3]])
    assert shares == pytest.approx({1: 0.5, 2: 0.5}, abs=0.03)


def test_negative_scores_are_ranked_too():
    assert first_clicks([[1, 2], [], []], liking(0, -2, -1), 0, [[1]]) == {2: 1}


def test_berrypicking_gives_each_goal_its_own_steps_and_a_fresh_history():
    ring = [[1], [2], [3], [0]]
    # The first leg passes the second goal, which does not count yet.
    assert walks(ring, knowledge.random, 0, [[3], [2], [1]], steps=3) == [
        ([1, 2, 3, 0, 1, 2, 3, 0, 1], [3, 6, 9])
    ]


def test_a_new_goal_cannot_go_back_into_the_last_one():
    assert walks([[1, 2], [], []], liking(0, 1, 0), 0, [[1], [2]]) == [([1], [1])]


def test_any_member_meets_a_goal_and_a_missed_goal_ends_the_mission():
    lists = [[1], [2], [3], [], [], []]
    assert walks(lists, knowledge.random, 0, [[5, 1], [4], [2]]) == [([1, 2, 3, 2, 1], [1])]


def test_foraging_finds_each_other_member_once_within_one_budget():
    lists, known = [[1, 3], [2], [0], [4], [5], []], liking(0, 5, 0, 1, 0, 0)
    assert walks(lists, known, 0, [[0, 1, 4]], True) == [([1, 2, 1, 0, 3, 4], [1, 6])]
    assert walks(lists, known, 0, [[0, 1, 4]], True, steps=5)[0][1] == [1]


def test_a_cluster_is_scored_by_the_mean_over_all_members_found_or_not():
    lists = [[1], [3, 4, 5], [], [], [], []]
    rows = np.zeros((6, 6))
    # Item 3 is best for the one member left, item 5 has the best single score, item 4 the mean.
    rows[:3, 3:] = [[0, 0.5, 0], [0, 0.5, 0.9], [0.8, 0.1, 0]]
    assert walks(lists, scoring(rows), 0, [[0, 1, 2]], True)[0][0][:2] == [1, 4]


def test_optimal_heads_for_the_nearest_unfound_member():
    lists = [[1, 2], [3], [4, 5], [6], [2], [3], []]
    assert walks(lists, knowledge.optimal, 0, [[0, 2, 6]], True) == [([2, 5, 3, 6], [1, 4])]


def test_optimal_looks_at_most_its_steps_ahead():
    lists = [[1, 2], [], [3], [4], [5], []]
    assert first_clicks(lists, knowledge.optimal, 0, [[5]], steps=3) == {2: 1}
    assert set(first_clicks(lists, knowledge.optimal, 0, [[5]], steps=2)) == {1, 2}


def test_the_stochastic_walker_strays_to_any_unvisited_link():
    shares = first_clicks(TRAP, LURED, 0, [[4]], walker=policies.stochastic(0.4))
    assert shares == pytest.approx({1: 0.8, 3: 0.2}, abs=0.03)


def test_the_teleporting_walker_takes_the_best_result_of_a_search():
    shares = first_clicks(
        [[1], [], []], liking(0, 0, 1), 0, [[2]], walker=policies.teleport(0.3, 50)
    )
    assert shares == pytest.approx({1: 0.7, 2: 0.3}, abs=0.03)


@pytest.mark.parametrize("walker", [policies.stochastic(1), policies.teleport(1, 5)])
def test_a_recognised_target_comes_before_any_habit(walker):
    assert first_clicks(TRAP, LURED, 0, [[3]], walker=walker, recognize_targets=True) == {3: 1}


@pytest.mark.parametrize(
    "known",
    [np.full((5, 2), np.nan), liking(0, np.nan, 0, 0, 0), Knowledge(sparse.eye_array(5) * np.inf)],
    ids=["vectors", "affinity", "features"],
)
def test_knowledge_with_a_missing_number_is_refused(known):
    with pytest.raises(InputError, match="missing or infinite"):
        walks(TRAP, known, 0, [[4]])


@pytest.mark.parametrize("form", [sparse.csc_array, sparse.coo_matrix, np.array])
def test_features_may_have_any_layout(form):
    features = form(np.array([[0, 0], [1, 0], [0, 0], [0, 1], [0, 1]]))
    assert first_clicks(TRAP, Knowledge(features), 0, [[4]]) == {3: 1}
