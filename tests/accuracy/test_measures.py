import json

import numpy as np
import pytest

from recnav.accuracy.comparison import measure_accuracy
from recnav.accuracy.histories import count_nearby, count_together, histories_of
from recnav.accuracy.measures import exposure
from recnav.errors import InputError
from recnav.network import Network
from recnav.settings.measures import IntervalSettings
from tests.accuracy import plain_accuracy as plain
from tests.accuracy.plain_accuracy import events_of, random_histories
from tests.graphs import random_lists

SIZE = 90


def measure(lists, events, **options):
    networks = list(map(Network.from_lists, lists))
    return measure_accuracy(networks, events, IntervalSettings(), 0, **options)


def outcomes(judge, lists, histories):
    return [hit for history in histories for hit in judge(lists, history)]


@pytest.mark.parametrize("seed", range(3))
def test_the_measures_follow_their_definitions(seed):
    histories = random_histories(seed, 60, SIZE, 120)
    both = [random_lists(seed + shift, SIZE, 6) for shift in (0, 10)]
    first, second = measure(both, events_of(histories))
    for lists, row in zip(both, (first, second), strict=True):
        ranked = [plain.recall_and_ndcg(lists, each) for each in histories if len({*each}) > 1]
        expected = {
            "hit_rate": np.mean(outcomes(plain.next_items, lists, histories)),
            "cooccurrence_precision": np.mean(outcomes(plain.slots, lists, histories)),
            "recall_at_10": np.mean(ranked, axis=0)[0],
            "ndcg_at_10": np.mean(ranked, axis=0)[1],
        }
        for name, value in expected.items():
            assert row[name] == pytest.approx(value, abs=1e-6)
            assert row[f"{name}_low"] < value < row[f"{name}_high"]
            assert row[f"{name}_difference"] == pytest.approx(value - first[name], abs=2e-6)
    hits = [sum(outcomes(plain.next_items, lists, histories)) for lists in both]
    assert [first["hits"], second["hits"]] == hits
    assert second["hits_kept"] == pytest.approx(hits[1] / hits[0], abs=1e-6)


@pytest.mark.parametrize("times", [None, 0.0])
def test_events_with_no_order_are_judged_by_cooccurrence(times):
    histories, lists = random_histories(0, 40, SIZE, 30), random_lists(0, SIZE, 6)
    events = events_of(histories, timed=False)
    if times is not None:
        events = events._replace(times=np.full(len(events.items), times))
    (row,) = measure([lists], events)
    assert (row["hit_rate"], row["hits_measure"]) == (None, "cooccurrence_precision")
    assert row["hits"] == sum(outcomes(plain.slots, lists, histories))
    json.dumps(row, allow_nan=False)


def test_the_order_of_rows_breaks_no_tie():
    histories, lists = random_histories(0, 40, SIZE, 30), random_lists(0, SIZE, 20)
    shuffled = (events_of(histories, seed=seed) for seed in (1, 2))
    one, two = (measure([lists], each._replace(times=each.times // 4)) for each in shuffled)
    assert one == two


def test_intervals_are_paired_and_resample_whole_users():
    """Half of 400 users hit nine times and the others never, so there are 400 trials."""
    lists = [[1], [0], [0], [0]]
    _, same = measure([lists, lists], events_of([[0, 1] * 5, [2, 3] * 5] * 200))
    reach = 1.96 * np.sqrt(0.25 / 400)
    interval = same["hit_rate_low"], same["hit_rate_high"]
    assert interval == pytest.approx((0.5 - reach, 0.5 + reach), abs=0.007)
    assert same["hit_rate_difference_low"] == same["hit_rate_difference_high"] == 0
    assert same["hits_kept_low"] == same["hits_kept_high"] == 1


def test_nothing_is_kept_of_no_hits():
    _, row = measure([[[1], [0], [0]], [[2], [0], [0]]], events_of([[0, 2]]))
    assert (row["hit_rate"], row["hits_kept"], row["hits_kept_low"]) == (1, None, None)


def test_exposure_is_the_mean_difference_and_the_share_of_the_lower_half():
    network = Network.from_lists(random_lists(0, SIZE, 6))
    degrees, popularity = network.in_degrees, np.random.default_rng(0).permutation(SIZE)
    expected = {
        "gini": np.abs(degrees[:, None] - degrees).mean() / (2 * degrees.mean()),
        "tail_share": degrees[popularity < SIZE / 2].sum() / degrees.sum(),
    }
    assert exposure(network, popularity) == pytest.approx(expected, abs=1e-6)
    assert exposure(network, np.ones(SIZE))["tail_share"] == 0.5


def test_links_are_counted_as_their_definitions_read():
    histories, network = random_histories(0, 12, 15, 50), Network.from_lists(random_lists(0, 15, 5))
    ordered = histories_of(events_of(histories), 15, 0)
    links = list(zip(network.sources, network.targets, strict=True))
    expected = [plain.nearby(histories, *link) for link in links]
    assert count_nearby(ordered, network.links) == pytest.approx(expected)
    together = [sum({*link} <= {*history} for history in histories) for link in links]
    assert count_together(ordered.distinct(), network.links)[0].tolist() == together


def test_a_negative_position_is_refused():
    with pytest.raises(InputError, match="do not fit"):
        measure([[[1], [0]]], events_of([[0, -1]]))


def test_a_step_to_an_unknown_item_is_a_miss_and_joins_no_others():
    (row,) = measure([[[1], [0]]], events_of([[0, 7, 1, 0]]))
    assert (row["hits"], row["hit_rate"]) == (1, 0.5)
