import numpy as np
import pytest
from scipy import stats

from recnav.diversifiers.alpha_pruning import alpha_pruning
from recnav.diversifiers.mmr import mmr
from recnav.diversifiers.mutual_proximity import mutual_proximity
from recnav.similarity.similarities import Similarities
from tests.similarity.plain_similarity import cosines, ids_for

SIZE = 40


def catalog(seed):
    vectors = np.random.default_rng(seed).random((SIZE, 5)) ** 3
    return Similarities.of_vectors(vectors, ids_for(SIZE), SIZE, 0), cosines(vectors) / 1e6


@pytest.mark.parametrize("seed", range(3))
def test_mutual_proximity_is_the_product_of_two_normal_probabilities(seed):
    similarities, table = catalog(seed)
    others = table[~np.eye(SIZE, dtype=bool)].reshape(SIZE, -1)
    below = stats.norm.cdf(table, others.mean(axis=1)[:, None], others.std(axis=1)[:, None])
    proximity = below * below.T - np.eye(SIZE)
    expected = np.argsort(-proximity, axis=1)[:, :4].tolist()
    assert mutual_proximity(similarities, 4, sample=SIZE).to_lists() == expected


@pytest.mark.parametrize("alpha", [1, 1.2])
@pytest.mark.parametrize("seed", range(3))
def test_alpha_pruning_is_robust_prune_with_reverse_links(seed, alpha):
    similarities, table = catalog(seed)
    distance, pools, n = np.sqrt(2 - 2 * table), similarities.nearest.to_lists(), 4

    def prune(item, candidates):
        kept = []
        for candidate in sorted(candidates, key=distance[item].__getitem__):
            if all(alpha * distance[link, candidate] > distance[item, candidate] for link in kept):
                kept.append(candidate)
        return kept[:n]

    first = [prune(item, pool) for item, pool in enumerate(pools)]
    for item, links in enumerate(alpha_pruning(similarities, n, alpha).to_lists()):
        both = {*first[item], *(other for other in range(SIZE) if item in first[other])}
        kept = prune(item, both) if len(both) > n else list(both)
        assert set(links) == set(list(dict.fromkeys(kept + pools[item]))[:n])


def test_alpha_pruning_skips_what_lies_behind_a_link():
    angles = np.radians([0, 10, 20, -30])
    fan = Similarities.of_vectors(np.c_[np.cos(angles), np.sin(angles)], "abcd", 3, 0)
    assert alpha_pruning(fan, 2, alpha=1).to_lists()[0] == [1, 3]


@pytest.mark.parametrize(("diversity", "hub_penalty"), [(0, 1), (0.4, 0), (0.3, 1)])
def test_mmr_weighs_similarity_against_earlier_links_and_hubs(diversity, hub_penalty):
    (similarities, table), n = catalog(0), 4
    pools = similarities.nearest.to_lists()
    lists = [pool[:n] for pool in pools]
    for item in np.argsort(similarities.hashes):
        scale, lists[item] = hub_penalty * table[item, lists[item]].mean(), lists[item][:1]
        while len(lists[item]) < n:
            hubs = np.log1p(np.bincount(np.concatenate(lists), minlength=SIZE))
            penalties = table[lists[item]].max(axis=0) + scale * hubs
            scores = (1 - diversity) * table[item] - diversity * penalties
            others = [other for other in pools[item] if other not in lists[item]]
            lists[item].append(max(others, key=scores.__getitem__))
    assert mmr(similarities, n, diversity, hub_penalty).to_lists() == lists
