import numpy as np
import pytest
from scipy import sparse

from recnav._kernels.compiling import kernel
from recnav.network import Network
from recnav.similarity import lookup
from recnav.similarity.similarities import Similarities
from tests.graphs import random_lists
from tests.similarity.plain_similarity import cosines, ids_for, in_millionths, tied_vectors

SIZE = 50


@kernel
def _sum(prepared, scratch, sources, targets, sums):
    lookup.sum_similarities(prepared, scratch, sources, targets, sums)


@pytest.fixture(params=[(1, 2, 3), (-3, -1, 1, 2)], ids=["positive", "signed"])
def values(request):
    return request.param


@pytest.fixture(params=["table of dense", "table of sparse", "dense", "sparse", "pairs"])
def branch(request, monkeypatch, values):
    """Similarities that take one branch of the look-up, and all of them in millionths."""
    if request.param == "pairs":
        pairs = tied_vectors(0, SIZE, SIZE, values=values) / 7
        return Similarities.of_pairs(pairs, ids_for(SIZE), 3, 0), in_millionths(pairs)
    in_table = request.param.startswith("table")
    monkeypatch.setattr(lookup, "TABLE_ITEMS", SIZE if in_table else SIZE - 1)
    vectors = tied_vectors(0, SIZE, 8, values=values)
    form = sparse.csr_array if request.param.endswith("sparse") else np.array
    similarities = Similarities.of_vectors(form(vectors), ids_for(SIZE), 3, 0)
    assert bool(len(similarities.lookup.table)) == in_table
    return similarities, cosines(vectors)


@pytest.mark.parametrize("threads", [1, 3])
def test_any_link_is_scored(branch, threads):
    similarities, table = branch
    pools = similarities.nearest.to_lists()
    lists = [
        list(dict.fromkeys(pools[item][: item % 4] + links))
        for item, links in enumerate(random_lists(0, SIZE, 9))
    ]
    scored = similarities.score(Network.from_lists(lists), threads)
    assert scored.similarity.tolist() == (table[scored.sources, scored.targets] / 1e6).tolist()


@pytest.mark.parametrize("count", [0, 1, 6])
def test_a_sum_counts_negative_similarities_as_0(branch, count):
    similarities, table = branch
    scratch, sums = np.zeros(similarities.lookup.width), np.full(SIZE, np.nan)
    sources, targets = np.arange(count, dtype=np.int32) * 7, np.arange(SIZE, dtype=np.int32)
    _sum(similarities.lookup, scratch, sources, targets, sums)
    # Sparse vectors are summed before rounding, which can move each term by half a millionth.
    np.testing.assert_allclose(sums, table[sources].sum(axis=0), rtol=0, atol=count // 2)
    assert not scratch.any()
