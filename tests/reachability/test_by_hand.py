import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from recnav.io.stored.reachability import read_reachability, write_reachability
from recnav.network import Network
from recnav.reachability.clustering import clustering
from recnav.reachability.components import BOW_TIE_NAMES, components
from recnav.reachability.measures import measure
from recnav.reachability.paths import shortest_paths
from recnav.reachability.relevance import relevance

BOW_TIE = [
    ("scc", [1]),
    ("scc", [2]),
    ("scc", [0, 1, 5]),
    ("in", [0, 6, 7]),
    ("in", [3]),
    ("out", []),
    ("tube", [5]),
    ("tl_in", []),
    ("tl_out", [5, 10]),
    ("other", [7]),  # It leads only to a tendril.
    ("other", []),  # Only a tendril leads to it.
    ("other", []),
]
NETWORK = Network.from_lists([links for _, links in BOW_TIE])


def test_all_seven_classes_of_the_bow_tie():
    assert [BOW_TIE_NAMES[part] for part in measure(NETWORK).bow_tie] == [c for c, _ in BOW_TIE]


def test_the_summary():
    assert measure(NETWORK).summary == {
        "items": 12,
        "largest_scc": 3,
        "components": 10,
        "clustering": round(1 / 6 / 12, 6),
        "diameter": 2,
        "in": 2,
        "out": 1,
        "tube": 1,
        "tl_in": 1,
        "tl_out": 1,
        "other": 3,
        "links": 13,
        "orphans": 4,
        "dead_ends": 4,
        "in_links_to_scc": 0.25,
        "mean_eccentricity": round(5 / 3, 6),
        "eccentricity_sampled": False,
    }


def test_eccentricity_follows_out_links_and_stays_in_the_core():
    assert measure(NETWORK).eccentricity.tolist() == [2, 2, 1] + [-1] * 9


@pytest.mark.parametrize(
    ("lists", "numbers"),
    [
        ([[], [4], [3], [2, 1], [1]], [2, 0, 1, 1, 0]),
        ([[], [4, 2], [3], [2], [1]], [2, 0, 1, 1, 0]),
        ([[1], [0], [3], [4], [2]], [1, 1, 0, 0, 0]),
        ([[], [0], [1]], [0, 1, 2]),
    ],
)
def test_of_equally_large_components_the_core_holds_the_smallest_id(lists, numbers):
    assert components(Network.from_lists(lists)).tolist() == numbers


def test_clustering_counts_each_direction_and_is_0_below_two_links():
    network = Network.from_lists([[1, 2, 3], [2, 0], [1], []])
    assert clustering(network).tolist() == [2 / 6, 1 / 2, 0, 0]
    assert measure(network).summary["clustering"] == round(5 / 24, 6)


@pytest.mark.parametrize("size", [1, 3])
def test_a_network_without_links(size):
    summary = measure(Network.from_lists([[]] * size)).summary
    wanted = {"largest_scc": 1, "components": size, "diameter": 0, "in_links_to_scc": None}
    assert wanted.items() <= summary.items()
    assert summary["other"] == size - 1


def test_click_depth_is_from_the_nearest_entry():
    depths = shortest_paths(NETWORK, np.array([4, 6])).depth
    assert depths.tolist() == [2, 3, 4, 1, 0, 1, 0, 2] + [-1] * 4


def test_relevance_is_a_ratio_of_sums():
    def network(*similarity):
        return Network.from_lengths(np.array([1, 1, 0]), np.array([1, 0]), np.array(similarity))

    assert relevance(network(0.8, 0.1), network(0.8, 0.2)) == {
        "relevance": 0.9,
        "worst_list_relevance": 0.5,
    }
    assert set(relevance(network(0, 0), network(0, 0)).values()) == {1}


def test_measures_survive_their_file(tmp_path):
    path, measures = tmp_path / "top3.parquet", measure(NETWORK)
    write_reachability(measures, pa.array(list("abcdefghijkl")), path)
    assert pq.read_table(path).to_pylist()[2:4] == [
        {"item": "c", "bow_tie": "scc", "in_degree": 1, "component": 0, "eccentricity": 1},
        {"item": "d", "bow_tie": "in", "in_degree": 1, "component": 1, "eccentricity": None},
    ]
    np.testing.assert_equal(vars(read_reachability(path)), vars(measures))


@pytest.mark.parametrize(("size", "starts"), [(2000, 2000), (30_000, 64)])
def test_a_deep_core_is_sampled_long_before_a_shallow_one(size, starts):
    ring = measure(Network.from_slots((np.arange(size)[:, None] + 1) % size))
    assert ((ring.eccentricity >= 0).sum(), ring.summary["diameter"]) == (starts, size - 1)
    shallow = Network.from_slots((2 * np.arange(size)[:, None] + [0, 1]) % size)
    assert not measure(shallow).summary["eccentricity_sampled"]
