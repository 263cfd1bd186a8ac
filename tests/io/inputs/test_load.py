import gzip

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from recnav.io.inputs import lists, load
from recnav.io.inputs.gather import load_inputs
from recnav.settings.inputs import InputSettings
from tests.refusals import refused

LISTS = {"007": ["7", "NA"], "7": ["NA", "007"], "NA": ["7"]}
LINKS = [("007", "7", 1), ("007", "NA", 2), ("7", "NA", 1), ("7", "007", 2), ("NA", "7", 1)]


def rows(template, links=LINKS):
    return "".join(
        template.format(s=s, t=t, rank=rank, score=round(1 / (rank + 2), 3)) + "\n"
        for s, t, rank in links
    )


@pytest.fixture
def read(tmp_path):
    def read(source, ids=None, items=None, **options):
        if isinstance(source, str | bytes):
            (tmp_path / "in.csv").write_bytes(
                source.encode() if isinstance(source, str) else source
            )
            source = tmp_path / "in.csv"
        return load_inputs({"in": source}, items, ids, InputSettings(**options), pool=5)

    return read


def named(inputs):
    ids = inputs.catalog.ids.to_pylist()
    found = inputs.lists[0].network.to_lists()
    return {ids[item]: [ids[t] for t in links] for item, links in enumerate(found) if links}


FORMS = {
    "long": "source,target\n" + rows("{s},{t}"),
    "rank": "Position,To,From\n" + rows("{rank},{t},{s}", LINKS[::-1]),
    "score": "item_id,similar_item_id,similarity\n" + rows("{s},{t},{score}", LINKS[::-1]),
    "distance": "sku,neighbor,distance\n" + rows("{s},{t},{rank}", LINKS[::-1]),
    "rank over score": "source,target,score,rank\n" + rows("{s},{t},{rank},{rank}", LINKS[::-1]),
    "numbered pair": "item1,item2,score\n" + rows("{s},{t},{score}"),
    "unknown target": "product,also_bought\n" + rows("{s},{t}"),
    "row numbers": ",source,target,note\n" + rows("0,{s},{t},x"),
    "edge list": "# FromNodeId\tToNodeId\n" + rows("{s}\t{t}"),
    "bare ranks": rows("{s} {t} {rank}", LINKS[::-1]),
    "bare scores": rows("{s};{t};{score}", LINKS[::-1]).replace(".", ","),
    "sep line": "sep=;\n" + rows("{s};{t}"),
    "gzip": gzip.compress(rows("{s} {t}").encode()),
    "wide": "item,first,second\n007,7,NA\n7,NA,007\nNA,7,\n",
    "wide, short row": "item,1,2\n007,7,NA\n7,NA,007\nNA,7\n",
    "wide, shuffled": "rec_2,score_1,title,rec_1,item\nNA,.5,a,7,007\n007,.5,b,NA,7\n,.5,c,7,NA\n",
    "wide, numbered items": "item,item_1,item_2\n007,7,NA\n7,NA,007\nNA,7,\n",
    "wide, bare": "007,7,NA\n7,NA,007\nNA,7\n",
    "lists in cells": "item,recommendations\n007,7|NA\n7,NA|007\nNA,7\n",
    "printed lists": "item,related\n007,\"['7', 'NA']\"\n7,\"['NA', '007']\"\nNA,['7']\n",
    "frame": pd.DataFrame(LINKS[::-1], columns=["source", "target", "rank"]),
    "frame without names": pd.DataFrame(LINKS[::-1]),
    "frame of lists": pd.DataFrame({"item": list(LISTS), "similar": list(LISTS.values())}),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_lists(read, form):
    assert named(read(FORMS[form])) == LISTS


def test_parquet(read, tmp_path):
    FORMS["frame of lists"].to_parquet(tmp_path / "in.parquet")
    assert named(read(tmp_path / "in.parquet")) == LISTS


def test_ids_that_pandas_padded_into_floats(read):
    text = pd.DataFrame({"item": [1, 2, 3], "rec1": [2, 3, 1], "rec2": [3, None, 2]}).to_csv()
    assert named(read(text)) == {"1": ["2", "3"], "2": ["3"], "3": ["1", "2"]}


def test_ids_with_spaces_and_commas_are_not_split(read):
    assert named(read('source,target\n"a, b",b c\nb c,"a, b"\n')) == {
        "a, b": ["b c"],
        "b c": ["a, b"],
    }


def test_waste_is_dropped_and_counted_before_the_cut(read):
    inputs = read("source,target\na,a\na,b\na,b\na,c\na,d\nz,z\n", top=2)
    assert named(inputs) == {"a": ["b", "c"]}
    assert inputs.catalog.ids.to_pylist() == ["a", "b", "c", "d", "z"]
    assert (inputs.lists[0].self_links, inputs.lists[0].repeats) == (2, 1)


def test_ties_break_by_the_seed_and_not_by_row_order(read):
    rng = np.random.default_rng(0)
    pairs = [(s, t, rng.integers(1, 4) / 4) for s in range(20) for t in range(20) if s != t]
    frame = pd.DataFrame(pairs, columns=["source", "target", "score"])
    found = named(read(frame, top=3))
    assert found == named(read(frame.sample(frac=1, random_state=1), top=3))
    assert found != named(read(frame, top=3, seed=1))
    matrix = sparse.coo_array((frame.score, (frame.source, frame.target)))
    assert found == named(read(matrix, top=3))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("source,target\n", "no rows"),
        ("source,target\na,b\n,c\n", "line 3, column 'source': the value is missing"),
        ("source,target\na,b\nc\n", "line 3: 1 value"),
        ('source,target\na,"b\nc,d"\nd,a\n', "line 2.*several lines"),
        ("1 2\n2 3\n3\n", "line 3: 1 value"),
        ("1 2\n2 3\n3 1 2\n", "(?s)line 3: 3 values.*--kind wide"),
        ("id,d0,d1\na,0.5,0.1\nb,0.25,0.3\nTotal,0.75,0.4\n", "line 4.*totals"),
        ("1 2\n2 3\n3 1\n1 3 4\n", "line 4: 3 values"),
        ("source,target,rank\na,b,1\na,c,top\n", "line 3, column 'rank'"),
        ("item,first,second\na,b,c\na,c,d\n", "line 3: 'a' has a list already"),
        ("a,b,5\na,c,3\nb,c,5\n", "--columns user,item,rating"),
        ("a,b,4.5\na,c,3\nb,c,5\n", "--columns source,target,score"),
        ("bestellung,item\n1,a\n1,b\n", "not clear"),
        ("a~b\nb~a\n", "--separator"),
        ("source,target\na,a\n", "no link"),
        ("item,d0,d1\na,0.5,0.1\nb,0.2,\n", "line 3, column 'd1'"),
        ("item,d0,d1\na,0.5,0.1\na,0.2,0.3\n", "line 3.*has a row already"),
        ('item,vector\na,"[1, 2]"\nb,[1]\n', "line 3.*1 numbers"),
    ],
)
def test_bad_and_ambiguous_tables(read, text, message):
    with refused(message):
        read(text)


def test_options_settle_what_is_ambiguous(read):
    text = "a,b,3\na,c,5\nb,c,5\n"
    assert named(read(text, format={"columns": "source,target,score"}))["a"] == ["c", "b"]
    assert named(read(text, format={"columns": "user,item,rating"})) == {"b": ["c"], "c": ["b"]}
    assert named(read("foo,bar\na,b\n", format={"header": True})) == {"a": ["b"]}
    assert named(read("a~b\n", format={"separator": "~"})) == {"a": ["b"]}


VECTORS = np.random.default_rng(0).random((12, 4)).round(3)
IDS = [f"0{number}" for number in range(12, 0, -1)]
UNIT = VECTORS / np.linalg.norm(VECTORS, axis=1, keepdims=True)
COSINES = UNIT @ UNIT.T
NEAREST = {IDS[i]: [IDS[j] for j in np.argsort(-COSINES[i])[1:4]] for i in range(12)}
FRAME = pd.DataFrame(VECTORS, index=IDS)


@pytest.mark.parametrize(
    "source",
    [
        FRAME,
        FRAME.to_csv(),
        FRAME.to_csv(header=False, sep=" "),
        FRAME.add_prefix("dim_").assign(title="x").to_csv(index_label="id", sep=";", decimal=","),
        pd.DataFrame({"item": IDS, "embedding": list(VECTORS)}),
        pd.DataFrame({"item": IDS, "embedding": VECTORS.tolist()}).to_csv(index=False),
        pd.DataFrame({"item": IDS, "embedding": list(VECTORS)}).to_csv(index=False),
        FRAME.stack().rename_axis(["movieId", "userId"]).rename("rating").to_csv(),
    ],
    ids=["frame", "pandas", "bare", "named", "cells", "json", "printed", "ratings"],
)
def test_vectors_are_ranked_by_cosine(read, source):
    assert named(read(source, top=3)) == NEAREST


def test_orders_count_each_item_once(read):
    orders = "Order ID,SKU,Quantity\n1,a,9\n1,b,1\n2,a,1\n2,b,1\n2,c,9\n2,c,9\n3,d,1\n"
    network = read(orders).lists[0].network
    assert network.to_lists()[0] == [1, 2]
    assert network.similarity[:2].tolist() == [1, 0.707107]
    assert network.lengths[3] == 0


def test_array_files(read, tmp_path):
    matrix = sparse.csr_array(COSINES)
    parts = {name: getattr(matrix, name) for name in ("data", "indices", "indptr", "shape")}
    sparse.save_npz(tmp_path / "scipy.npz", matrix.tocsc())
    np.savez(tmp_path / "implicit_knn.npz", K=12, **parts)
    np.savez(tmp_path / "implicit_als.npz", item_factors=VECTORS, user_factors=VECTORS[:5])
    np.save(tmp_path / "vectors.npy", VECTORS)
    (tmp_path / "ids.txt").write_text("\n".join(IDS))
    for path in tmp_path.glob("*.np?"):
        assert named(read(path, ids=tmp_path / "ids.txt", top=3)) == NEAREST, path
    np.savez(tmp_path / "both.npz", ids=IDS, embeddings=VECTORS)
    assert named(read(tmp_path / "both.npz", top=3)) == NEAREST


def test_a_matrix_of_ones_is_finished_lists(read):
    assert read(sparse.csr_array(np.ones((15, 15)))).lists[0].network.lengths.tolist() == [14] * 15


def test_bad_matrices(read, tmp_path):
    np.savez(tmp_path / "objects.npz", ids=np.array(IDS, object), vectors=VECTORS)
    np.savez(tmp_path / "wild.npz", data=[0.5], indices=[9], indptr=[0, 1, 1], shape=[2, 2])
    (tmp_path / "cut.npz").write_bytes((tmp_path / "wild.npz").read_bytes()[:100])
    for source, options, message in [
        (tmp_path / "objects.npz", {}, "astype"),
        (tmp_path / "wild.npz", {}, "indices must be"),
        (tmp_path / "cut.npz", {}, "cannot be read"),
        (COSINES, {}, "--kind"),
        (VECTORS, {"ids": IDS[1:]}, "12 rows"),
        (VECTORS * np.nan, {}, "missing or infinite"),
        (VECTORS, {"items": pd.DataFrame({"item": range(1, 13)})}, "--ids"),
    ]:
        with refused(message):
            read(source, **options)


def test_limits(read, monkeypatch):
    monkeypatch.setattr(lists, "MAX_DENSE_PRODUCTS", 100)
    with refused("limit"):
        read(VECTORS)
    monkeypatch.setattr(load, "MAX_ITEMS", 2)
    with refused("3 items, and the limit is 2"):
        read(FORMS["long"])


def test_real_files(read, real_data):
    folder = real_data / "user-files"
    amazon = np.loadtxt(folder / "amazon-music.txt", dtype=str)
    found = named(read(folder / "amazon-music.txt"))
    assert {(s, t) for s in found for t in found[s]} == set(map(tuple, amazon.tolist()))
    with refused("user,item,rating"):
        read(folder / "bx-ratings-no-header.csv")
    bare = read(folder / "bx-ratings-no-header.csv", kind="ratings")
    assert "0739432540" in bare.catalog.ids.to_pylist()
    assert read(folder / "bx-ratings-through-excel.csv").lists[0].read_as.startswith("2,000 rat")
