import numpy as np
import pandas as pd
import pyarrow as pa

from recnav.io.stored.catalogs import read_items, read_ratings, write_items, write_ratings
from recnav.ratings import collect_ratings


def random_rows(seed):
    rng = np.random.default_rng(seed)
    ids = ["0195153448", "034542252X", "1e5", "NA", "007", "7", "10", "é"]
    return pd.DataFrame(
        {
            "user": rng.integers(0, 30, 200).astype(str),
            "item": rng.choice(ids, 200),
            "rating": rng.integers(1, 11, 200) / 2,
        }
    )


def test_file_equals_a_pandas_mean_and_ignores_row_order(tmp_path):
    rows = random_rows(0)
    for name, frame in ("a", rows), ("b", rows.sample(frac=1, random_state=1)):
        write_ratings(collect_ratings(pa.Table.from_pandas(frame)), tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    written = pd.read_parquet(tmp_path / "a").astype({"user": "str", "item": "str"})
    expected = rows.groupby(["item", "user"], as_index=False)["rating"].mean()
    pd.testing.assert_frame_equal(written, expected[list(written)], check_dtype=False)


def test_a_selection_drops_users_who_have_no_rating_left(tmp_path):
    rows = {"user": ["u", "v", "w"], "item": ["b", "a", "b"], "rating": [1.0, 2.0, 3.0]}
    write_ratings(collect_ratings(pa.table(rows)), tmp_path / "ratings")
    kept = read_ratings(tmp_path / "ratings").of(pd.Index(["b"]))
    assert (list(kept.items), list(kept.users)) == (["b"], ["u", "w"])
    assert kept.matrix.toarray().tolist() == [[1, 3]]


def test_items_come_back_sorted_as_text_with_their_types(tmp_path):
    items = {"item": ["9", "10"], "title": ["NA", "B"], "genres": [[], ["War"]], "ratings": [1, 2]}
    write_items(pd.DataFrame(items).assign(year=pd.array([None, 1999], "Int64")), tmp_path / "i")
    read = read_items(tmp_path / "i")
    assert read["item"].tolist() == ["10", "9"]
    assert read["title"].tolist() == ["B", "NA"]
    assert read["year"].dtype == "Int64"
    assert read["year"].tolist() == [1999, pd.NA]
    assert read["genres"].tolist() == [["War"], []]
    assert read["article"].isna().all()
