from dataclasses import replace

import numpy as np
import pytest

from recnav._kernels.hashing import hash_ids
from recnav.network import Network
from recnav.similarity.estimate import estimate

LISTS = Network.from_lists([[1, 2], [0, 2], [0, 1], [0, 1], [0, 1], []])
SCORES = np.array([0.9, 0.8, 0.9, 0.7, 0.8, 0.7, 0.5, 0.4, 0.45, 0.3])


def guess(scores):
    return estimate(replace(LISTS, similarity=scores), hash_ids("abcdef", 0), 50)


def test_symmetric_scores_give_the_reverse_links_and_overlap_gives_less():
    found = guess(SCORES)
    matrix = found.similarities.matrix.toarray()
    assert found.basis == "symmetric scores"
    assert matrix[:2, 3:5].tolist() == [[0.5, 0.45], [0.4, 0.3]]
    assert 0 < matrix[3, 4] == matrix[4, 3] < 0.3
    assert not matrix[5].any()
    assert found.similarities.nearest.top(2).to_lists() == LISTS.to_lists()


def test_a_missing_link_is_worth_no_more_than_the_lists_last():
    scores = SCORES.copy()
    scores[6] = 0.95
    assert guess(scores).similarities.matrix[0, 3] == 0.8


@pytest.mark.parametrize(
    ("scores", "basis"),
    [
        (SCORES * 1e-9, "symmetric scores"),
        (SCORES * 500, "symmetric scores"),
        (SCORES * np.repeat([1, 2, 3, 4, 5], 2), "scores"),
        (np.ones(10), "scores"),
        (1 - SCORES, "ranks"),
        (SCORES - 0.5, "ranks"),
        (np.full(10, np.nan), "ranks"),
    ],
)
def test_scores_count_only_where_they_look_like_similarities(scores, basis):
    found = guess(scores)
    assert found.basis == basis
    assert (found.lists.similarity > 1e-3).all()
