from collections import Counter

import numpy as np
import pytest
from scipy import sparse, stats

from recnav.diversifiers.contract import build
from recnav.settings.method import method
from recnav.similarity import lookup
from recnav.similarity.similarities import Similarities
from tests.similarity.plain_similarity import cosines, ids_for, in_millionths, tied_vectors, top_k


def lists_of(name, similarities, n, threads=1, **options):
    return build(
        method("diversifiers", {"use": name, **options}), similarities, n, threads
    ).to_lists()


def given(rows, pool):
    pairs = np.zeros((10, 10))
    for source, row in rows.items():
        pairs[source, list(row)] = list(row.values())
    return Similarities.of_pairs(pairs, ids_for(10), pool, 0)


FIRST = {1: 0.9, 2: 0.8, 3: 0.7, 4: 0.6, 5: 0.5, 6: 0.4, 7: 0.3, 8: 0.2}


def test_none_takes_the_most_similar():
    assert lists_of("none", given({0: FIRST}, 5), 3)[0] == [1, 2, 3]


def test_diversify_by_hand():
    rows = {
        0: FIRST,
        1: {2: 0.9, 3: 0.1, 4: 0.3, 5: 0.2},
        2: {3: 0.6, 4: 0.1, 5: 0.3},
        3: {2: 0.1, 4: 0.5, 5: 0.4},
    }
    # With 1 and 2, item 3 sums to 0.7, 4 to 0.4 and 5 to 0.5. Item 6, with 0, is past the pool.
    assert lists_of("diversify", given(rows, 5), 3)[0] == [1, 2, 4]
    assert lists_of("diversify", given(rows, 6), 3)[0] == [1, 2, 6]
    # Item 3 is least like 1. With 1 and 3, item 2 sums to 1.0, 4 to 0.8 and 5 to 0.6.
    assert lists_of("diversify", given(rows, 5), 3, slots=2)[0] == [1, 3, 5]


def test_exprel_by_hand():
    rows = {
        0: FIRST,
        1: {6: 0.9},
        2: {0: 0.9, 1: 0.8},
        3: {6: 0.9, 2: 0.8, 5: 0.7},
        4: {8: 0.9, 9: 0.8},
        5: {7: 0.9, 8: 0.8},
    }
    # Item 3 earns 0.7 alone: 6 and 2 are covered, and 5 is past its top 2. Item 4 earns
    # 0.6 + 0.2 + 0, and item 5 earns 0.5 + 0.3 + 0.2.
    assert lists_of("exprel", given(rows, 5), 3)[0] == [1, 2, 5]
    assert lists_of("exprel", given(rows, 4), 3)[0] == [1, 2, 4]
    # With only 1 kept, item 3 earns 0.7 + 0.8 through 2. Then 5 beats 2 and 4, which earn 0.8.
    assert lists_of("exprel", given(rows, 5), 3, slots=2)[0] == [1, 3, 5]


def test_a_tie_goes_to_the_first_in_the_pool():
    assert lists_of("diversify", given({0: FIRST, 1: {2: 0.5}}, 5), 2)[0] == [1, 3]
    assert lists_of("exprel", given({0: FIRST, 4: {8: 0.5}}, 5), 2)[0] == [1, 2]


@pytest.mark.parametrize("name", ["random", "diversify", "exprel"])
def test_the_first_link_and_a_short_list_stay(name):
    similarities = given({0: FIRST, 1: {2: 0.9, 3: 0.8}}, 8)
    lists = lists_of(name, similarities, 3, slots=99)
    assert (lists[0][0], len(lists[0]), lists[1:]) == (1, 3, [[2, 3]] + [[]] * 8)
    assert lists_of(name, similarities, 1) == lists_of("none", similarities, 1)


@pytest.mark.parametrize(("slots", "others"), [(1, range(3, 10)), (2, range(2, 10))])
def test_random_is_uniform_over_all_items_that_are_not_kept(slots, others):
    similarities, counts = given({0: FIRST}, 3), Counter()
    for seed in range(400):
        similarities.hashes[0] = seed
        links = lists_of("random", similarities, 3, slots=slots)[0]
        assert links[: 3 - slots] == [1, 2][: 3 - slots]
        counts.update(links[3 - slots :])
    assert set(counts) == set(others)
    assert stats.chisquare(list(counts.values())).pvalue > 0.001


def plain_diversify(table, pools, item, kept, candidate, n):
    return -sum(table[link][candidate] for link in kept)


def plain_exprel(table, pools, item, kept, candidate, n):
    covered = {item, *kept, *(beyond for link in kept for beyond in pools[link][: n - 1])}
    opened = set(pools[candidate][: n - 1]) - covered
    return table[item][candidate] + sum(table[item][beyond] for beyond in opened)


def plain_lists(merit, table, pools, n, slots):
    for item, pool in enumerate(pools):
        kept = pool[: max(1, n - slots)] if len(pool) >= n else pool
        while len(kept) < min(n, len(pool)):
            merits = {c: merit(table, pools, item, kept, c, n) for c in pool if c not in kept}
            kept = [*kept, max(merits, key=merits.get)]
        yield kept


@pytest.fixture(params=["table", "dense", "sparse", "signed sparse", "pairs"])
def catalog(request, monkeypatch):
    ids, pool = ids_for(70), 12
    if request.param == "pairs":
        pairs = tied_vectors(1, 70, 70, 0.2, values=(-0.5, 0.1, 0.2, 0.3, 2))
        return Similarities.of_pairs(pairs, ids, pool, 0), in_millionths(pairs)
    if request.param != "table":
        monkeypatch.setattr(lookup, "TABLE_ITEMS", 0)
    if request.param == "sparse":
        # Four ones a row give cosines in quarters, so it cannot matter when sums are rounded.
        vectors = np.random.default_rng(0).permuted(np.tile(np.arange(40) < 4, (70, 1)), axis=1) * 1
    else:
        vectors = tied_vectors(1, 70, 12, 0.2, values=(-1, 1, 2))
    form = sparse.csr_array if request.param.endswith("sparse") else np.array
    return Similarities.of_vectors(form(vectors), ids, pool, 0), cosines(vectors)


@pytest.mark.parametrize(
    ("name", "merit"), [("diversify", plain_diversify), ("exprel", plain_exprel)]
)
def test_against_plain_python(catalog, name, merit):
    similarities, table = catalog
    pools = top_k(table, ids_for(70), 12, 0)
    for n, slots, threads in [(2, 1, 1), (5, 1, 3), (5, 3, 1), (8, 8, 2), (12, 1, 1), (12, 4, 1)]:
        expected = list(plain_lists(merit, table.tolist(), pools, n, slots))
        assert lists_of(name, similarities, n, threads, slots=slots) == expected
