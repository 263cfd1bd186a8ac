import igraph
import numpy as np
import pytest
from scipy import sparse

from recnav._kernels.hashing import generator
from recnav.navigation import knowledge
from recnav.navigation.policies import Policy
from recnav.navigation.scenarios import point_to_point
from recnav.navigation.scores import scores_for
from recnav.navigation.walker import walk
from recnav.reachability.relevance import against_floors
from recnav.settings.measures import WalkSettings
from recnav.settings.method import method
from recnav.similarity.similarities import Similarities
from tests.similarity.plain_similarity import ids_for, tied_vectors


def navigable(similarities, n, threads=1, **options):
    diversifier = method("diversifiers", {"use": "navigable", **options})
    return diversifier(similarities=similarities, n=n, threads=threads)


def is_strong(network):
    edges = np.column_stack([network.sources, network.targets]).tolist()
    return igraph.Graph(network.size, edges, directed=True).is_connected("strong")


def similarities_of(vectors, pool=50):
    return Similarities.of_vectors(vectors, ids_for(vectors.shape[0]), pool, 0)


def tastes(items, seed=0):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(30, 12))[rng.integers(30, size=items)] + rng.normal(size=(items, 12))


CATALOGS = {
    "zeros": np.zeros((40, 1)),
    "twins": np.ones((70, 1)),
    "pairs": np.repeat(np.eye(30), 2, axis=0),
    "islands wider than the pool": np.repeat(np.eye(5), 20, axis=0),
    "a star": np.vstack([np.ones(40), np.eye(40)]),
    "a chain": np.eye(80) + np.eye(80, k=1),
    **{f"ties {seed}": tied_vectors(seed, 120, 4 + 9 * seed) for seed in range(6)},
}


@pytest.mark.parametrize("name", CATALOGS)
@pytest.mark.parametrize("floor", [0, 0.95, 1])
def test_every_catalogue_becomes_one_component(name, floor):
    similarities = similarities_of(CATALOGS[name], pool=8)
    for n in (1, 2, 3, 8):
        network = navigable(similarities, n, floor=floor, list_floor=floor)
        assert is_strong(network)
        assert (network.bridge == (network.similarity == 0)).all()


def test_an_item_similar_to_nothing_gets_one_bridge_in_and_one_out():
    vectors = np.vstack([np.abs(tastes(30)), np.zeros(12)])
    network = navigable(similarities_of(vectors), 5)
    ends = zip(network.sources[network.bridge], network.targets[network.bridge], strict=True)
    assert sorted((source == 30, target == 30) for source, target in ends) == [(0, 1), (1, 0)]
    assert network.lengths.tolist() == [5] * 30 + [1]


@pytest.mark.parametrize(("floor", "list_floor"), [(0.95, 0.8), (0.99, 0.9), (0.9, 0.95)])
@pytest.mark.parametrize("n", [5, 12])
def test_the_floors_hold(n, floor, list_floor):
    similarities = similarities_of(tastes(600))
    network = navigable(similarities, n, floor=floor, list_floor=list_floor)
    ours, best = (
        lists.similarity.reshape(-1, n) for lists in (network, similarities.nearest.top(n))
    )
    assert ours.sum() >= floor * best.sum()
    assert (ours.sum(axis=1) >= list_floor * best.sum(axis=1) - 1e-7).all()
    assert (np.diff(ours, axis=1) <= 0).all()


def test_the_floor_can_follow_diversify():
    similarities = similarities_of(tastes(600))
    rival = method("diversifiers", "diversify")(similarities=similarities, n=10).similarity.sum()
    ours = navigable(
        similarities, 10, floor=0, click_floor=0, match_diversify=True
    ).similarity.sum()
    assert rival * (1 - 1e-6) <= ours < rival * 1.002


def test_the_guarantee_beats_the_floors_and_the_measures_say_so():
    similarities = similarities_of(np.repeat(np.eye(2), 3, axis=0))
    network = navigable(similarities, 2)
    assert is_strong(network)
    assert against_floors(network, similarities.nearest.top(2), 0.95, 0.8) == {
        "relevance": round(10 / 12, 6),
        "worst_list_relevance": 0.5,
        "lists_below_floor": 2,
        "floors_met": False,
    }


def test_threads_change_nothing_where_batches_are_shared():
    rng = np.random.default_rng(0)
    similarities = similarities_of(sparse.random_array((33_000, 9000), density=5e-4, rng=rng), 8)
    one, two = (navigable(similarities, 3, threads) for threads in (1, 2))
    assert (one.targets == two.targets).all()


def test_walkers_find_more_than_with_the_papers_diversifiers():
    similarities = similarities_of(tastes(3000))
    missions = point_to_point(similarities.size, 1500, generator(0, "test"))
    scores = scores_for(knowledge.similarity(similarities), missions)

    def success(spec):
        network = method("diversifiers", spec)(similarities=similarities, n=4)
        return (walk(network, missions, scores, WalkSettings(), Policy(), 0).finds > 0).mean()

    best = max(map(success, ("none", "random", "diversify", "exprel")))
    assert 1 - success({"use": "navigable", "click_floor": 0}) < (1 - best) / 2


@pytest.mark.parametrize("seed", range(640, 660))
def test_sparse_catalogues_whose_splices_split_components(seed):
    vectors = sparse.random_array((200, 100), density=0.02, rng=np.random.default_rng(seed))
    assert is_strong(navigable(similarities_of(vectors), 2))


@pytest.mark.parametrize("name", CATALOGS)
def test_refined_lists_stay_one_component(name):
    similarities = similarities_of(CATALOGS[name], pool=8)
    for n in (1, 3):
        network = navigable(similarities, n, floor=0.5, refine=True, refinement={"rounds": 3})
        network.check_lists()
        assert is_strong(network)
