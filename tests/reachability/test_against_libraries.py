import igraph
import numpy as np
import pytest

from recnav.network import Network
from recnav.reachability.clustering import clustering
from recnav.reachability.components import BOW_TIE_NAMES
from recnav.reachability.eccentricity import SEARCHES
from recnav.reachability.measures import measure
from recnav.settings.measures import EccentricitySettings
from tests.graphs import edges, random_lists

SHAPES = {
    **{f"sparse {seed}": random_lists(seed, 40 + 20 * seed, 3) for seed in range(8)},
    "several batches": random_lists(0, 1400, 8),
    "long paths": random_lists(1, 1300, 12, reach=8),
    "ring of one batch": [[(item + 1) % SEARCHES] for item in range(SEARCHES)],
    "chain": [[j for j in (i - 1, i + 1) if 0 <= j <= SEARCHES] for i in range(SEARCHES + 1)],
    "star": [list(range(1, 600))] + [[0]] * 599,
}


def igraph_answers(lists):
    graph = igraph.Graph(len(lists), edges(lists), directed=True)
    distances = np.array(graph.distances(mode="out"), dtype=float)
    return graph.connected_components("strong").membership, np.isfinite(distances), distances


def graph_tool_answers(lists):
    gt = pytest.importorskip("graph_tool.all", reason="graph-tool is on conda-forge only")
    graph = gt.Graph(len(lists))
    graph.add_edge_list(edges(lists))
    distances = gt.shortest_distance(graph).get_2d_array(range(len(lists))).T
    return gt.label_components(graph)[0].a.tolist(), distances < len(lists), distances


def classify(reaches, core):
    """The bow tie by its definition, from who reaches whom."""
    upstream = reaches[:, core].any(axis=1) & ~core
    downstream = reaches[core].any(axis=0) & ~core
    for item in range(len(core)):
        if core[item] or upstream[item] or downstream[item]:
            yield "scc" if core[item] else "in" if upstream[item] else "out"
        elif reaches[upstream, item].any():
            yield "tube" if reaches[item, downstream].any() else "tl_in"
        else:
            yield "tl_out" if reaches[item, downstream].any() else "other"


@pytest.mark.parametrize("answers", [igraph_answers, graph_tool_answers])
@pytest.mark.parametrize("shape", SHAPES)
def test_components_bow_tie_and_eccentricities(shape, answers):
    labels, reaches, distances = answers(SHAPES[shape])
    groups = {}
    for item, label in enumerate(labels):
        groups.setdefault(label, []).append(item)
    ranking = sorted(groups, key=lambda label: (-len(groups[label]), groups[label][0]))
    core = np.array(labels) == ranking[0]
    depths = np.where(core, distances[:, core].max(axis=1), -1)

    for threads in (1, 3):
        ours = measure(Network.from_lists(SHAPES[shape]), threads=threads)
        assert ours.component.tolist() == [ranking.index(label) for label in labels]
        assert [BOW_TIE_NAMES[part] for part in ours.bow_tie] == list(classify(reaches, core))
        assert ours.eccentricity.tolist() == depths.tolist()


def test_the_shapes_hold_every_class_and_more_than_two_batches():
    measured = {name: measure(Network.from_lists(lists)) for name, lists in SHAPES.items()}
    assert len({part for each in measured.values() for part in each.bow_tie}) == 7
    for name in ("several batches", "long paths"):
        assert measured[name].summary["largest_scc"] > 2 * SEARCHES


@pytest.mark.parametrize("sample", [1, SEARCHES + 1])
def test_a_sample_is_exact_seeded_and_labelled(sample):
    network = Network.from_lists(SHAPES["long paths"])
    settings = EccentricitySettings(exact_up_to=100, sample=sample)
    sampled = measure(network, settings, seed=1, threads=2)
    chosen = sampled.eccentricity >= 0
    assert chosen.sum() == sample
    assert np.array_equal(sampled.eccentricity[chosen], measure(network).eccentricity[chosen])
    assert sampled.summary["eccentricity_sampled"]
    assert np.array_equal(measure(network, settings, seed=1).eccentricity, sampled.eccentricity)
    assert not np.array_equal(measure(network, settings, seed=2).eccentricity >= 0, chosen)


@pytest.mark.parametrize("seed", range(3))
def test_clustering_is_the_density_among_the_targets(seed):
    lists = random_lists(seed, 80, 9, reach=6)
    graph = igraph.Graph(len(lists), edges(lists), directed=True)
    expected = [graph.subgraph(links).density() if len(links) > 1 else 0 for links in lists]
    np.testing.assert_allclose(clustering(Network.from_lists(lists)), expected)
