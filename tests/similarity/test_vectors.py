import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from scipy import sparse

from recnav.io.stored.catalogs import read_ratings
from recnav.io.stored.networks import read_similarities, write_similarities
from recnav.settings.method import method
from recnav.similarity.similarities import Similarities
from tests.navigation.plain_walker import dot, tf_idf
from tests.similarity.plain_similarity import cosines, ids_for, tied_vectors

ARTICLES = pd.DataFrame(
    {
        "title": ["Red Moth", "Ash", "The End"],
        "prose": ["The moth and the lamp.", "The lamp burns.", None],
        "categories": [["Silent films"], ["Silent films", "Fire"], []],
    }
)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"fields": ["prose"]}, ["moth lamp", "lamp burns", ""]),
        ({"fields": ["title"], "stop_words": None}, ["red moth", "ash", "the end"]),
        ({}, ["red moth moth lamp silent films", "ash lamp burns silent films", "end"]),
    ],
)
def test_cb_is_tf_idf_of_the_chosen_fields(options, words):
    vectors = method("algorithms", {"use": "cb", **options})(articles=ARTICLES)
    plain = tf_idf([text.split() for text in words])
    expected = [[dot(a, b) for b in plain] for a in plain]
    np.testing.assert_allclose((vectors @ vectors.T).toarray(), expected)


@pytest.mark.parametrize("algorithm", ["cb", "lsa"])
def test_articles_without_words_give_no_links(algorithm):
    vectors = method("algorithms", algorithm)(articles=pd.DataFrame({"prose": ["the", ""]}), seed=0)
    assert Similarities.of_vectors(vectors, "AB", 1, 0).nearest.to_lists() == [[], []]


def test_factors_of_full_rank_keep_the_cosines():
    ratings = tied_vectors(0, 40, 6).astype(float)
    factors = method("algorithms", "mf")(ratings=sparse.csr_array(ratings), seed=0)
    np.testing.assert_allclose(cosines(factors), cosines(ratings), atol=1)


def test_an_item_outside_the_kept_directions_is_similar_to_nothing():
    ratings = sparse.csr_array([[5.0, 4, 0], [4, 5, 0], [0, 0, 1]])
    factors = method("algorithms", {"use": "mf", "dimensions": 1})(ratings=ratings, seed=0)
    assert Similarities.of_vectors(factors, "ABC", 2, 0).nearest.to_lists() == [[1], [0], []]


def test_ratings_are_read_in_the_order_of_the_ids(tmp_path):
    rows = {"user": ["9", "10", "9"], "item": ["c", "c", "a"], "rating": [1.0, 2.0, 3.0]}
    pq.write_table(pa.table(rows), tmp_path / "ratings.parquet", row_group_size=1)
    matrix = read_ratings(tmp_path / "ratings.parquet").aligned(pa.array(["a", "b", "c"]))
    assert matrix.toarray().tolist() == [[0, 3], [0, 0], [2, 1]]


@pytest.mark.parametrize(
    ("build", "form"),
    [
        (Similarities.of_vectors, np.array),
        (Similarities.of_vectors, sparse.csr_array),
        (Similarities.of_pairs, sparse.csr_array),
    ],
)
def test_similarities_survive_their_files(tmp_path, build, form):
    ids, paths = pa.array(ids_for(20)), (tmp_path / "nearest.parquet", tmp_path / "vectors.npz")
    written = build(form(tied_vectors(0, 20, 20)), ids, 4, 5)
    write_similarities(written, ids, *paths)
    read = read_similarities(ids, *paths, 5)
    assert (read.is_pairs, type(read.matrix)) == (written.is_pairs, type(written.matrix))
    assert (read.matrix != written.matrix).sum() == 0
    assert read.nearest.to_lists() == written.nearest.to_lists()
    assert np.array_equal(read.hashes, written.hashes)
