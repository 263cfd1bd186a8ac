import numpy as np
import pandas as pd
import pytest

from recnav.accuracy.clicks import estimate_clicks
from recnav.accuracy.traffic import guess_traffic, weights_of
from recnav.network import Network
from recnav.similarity.similarities import Similarities
from tests.accuracy.plain_accuracy import events_of, random_histories
from tests.similarity.plain_similarity import ids_for

SIZE = 30
SIMILARITIES = Similarities.of_vectors(np.ones((SIZE, 1)), ids_for(SIZE), SIZE, 0)
POOL, LISTS = SIMILARITIES.nearest, SIMILARITIES.nearest.top(3)


def clicks(**evidence):
    model = estimate_clicks(LISTS, SIMILARITIES, **evidence).model
    return POOL.adjacency(model.of_links(POOL.sources, POOL.targets, POOL.similarity)).toarray()


def test_the_best_evidence_is_taken():
    weights, events = np.arange(SIZE, dtype=float), events_of([[0, 1]] * 20)
    cases = [(weights, events), (None, events), (weights, None), (weights * 0, None), (None, None)]
    bases = [estimate_clicks(LISTS, SIMILARITIES, *case).basis for case in cases]
    assert bases == ["events", "events", "weights", "lists", "lists"]
    page_views = events_of([[0], [1], [1]])
    assert estimate_clicks(LISTS, SIMILARITIES, None, page_views).basis == "weights"


def test_weights_alone_never_rate_a_new_link_above_a_listed_one():
    expected = clicks(weights=2.0 ** np.arange(SIZE))
    for item, links in enumerate(LISTS.to_lists()):
        assert np.delete(expected[item], links).max() <= expected[item, links].min()


def test_weights_come_before_ratings_unless_there_are_none():
    items = pd.DataFrame({"weight": [1, 2], "ratings": [4, 1]})
    assert weights_of(items).tolist() == [0.5, 1]
    assert weights_of(items.assign(weight=0)).tolist() == [1, 0.25]
    assert weights_of(items[[]]) is weights_of(None) is None


def test_clicks_grow_with_the_page_and_the_root_of_the_target():
    weights = np.random.default_rng(0).uniform(1, 2, SIZE)
    unlisted = POOL.where(POOL.ranks > 3)
    expected = weights[unlisted.sources] * np.sqrt(weights[unlisted.targets])
    ratios = clicks(weights=weights)[unlisted.sources, unlisted.targets] / expected
    assert ratios == pytest.approx(ratios.mean(), rel=0.01)


@pytest.mark.parametrize("timed", [True, False])
def test_events_count_where_they_repeat_and_not_where_they_are_noise(timed):
    weights, noise = np.linspace(1, 1.001, SIZE), random_histories(0, 300, SIZE, 2)
    target, plain = POOL.targets_of(0)[-1], clicks(weights=weights)
    assert clicks(weights=weights, events=events_of(noise, timed)) == pytest.approx(plain, rel=0.3)
    habit = clicks(weights=weights, events=events_of(noise + [[0, target]] * 50, timed))
    assert habit[0].argmax() == target
    assert habit[0, target] > 10 * plain[0, target]


def test_the_guess_favours_hubs_and_not_lists_of_ties():
    slots = np.array([[1, 2], [0, 2], [0, 3], [0, 1]])
    scores = np.array([[0.9, 0.5], [0.9, 0.5], [1, 1], [0.9, 0.5]])
    assert guess_traffic(Network.from_slots(slots, scores)).tolist() == [4, 3, 0, 2]
    assert guess_traffic(Network.from_slots(slots, scores * 0 + 1)).tolist() == [4, 3, 3, 2]
