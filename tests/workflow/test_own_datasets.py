"""A study of a user's own files, run by Snakemake."""

import os
import subprocess

import numpy as np
import pandas as pd
import pytest

from recnav import audit_links
from recnav.errors import InputError
from recnav.settings.own_datasets import OwnDataset
from recnav.study.config.study import load_settings
from recnav.study.stages.own_datasets import build_own_catalog
from tests.refusals import refused
from tests.workflow.studies import Study

SIZE = 60
IDS = np.array([f"{number:03}" for number in range(SIZE)])
CONFIG = {
    "study": "own",
    "datasets": ["shop", "bare"],
    "own_datasets": {
        "shop": {
            "label": "Our $hop$",
            "ratings": {"path": "orders.csv", "columns": "order,item"},
            "texts": "texts.csv",
            "embeddings": {"path": "vectors.npy", "ids": "ids.txt"},
            "lists": "scored.csv",
            "items": {"path": "items.csv", "cluster": "shelf"},
        },
        "bare": {"lists": "wide.csv"},
    },
    "diversifiers": ["diversify"],
    "n": [1, 2, 3],
    "simulated_n": [3],
    "missions": 50,
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("own"), np.random.default_rng(0)
    others = IDS[(np.arange(SIZE)[:, None] + rng.random((SIZE, 9)).argsort()[:, :3] + 1) % SIZE]
    words = [" ".join(f"word{k}" for k in rng.integers(40, size=8)) for _ in IDS]
    tables = {
        "texts": {"sku": IDS[1:], "description": words[1:]},
        "scored": {"from": IDS.repeat(3), "to": others.ravel(), "score": rng.random(3 * SIZE) + 1},
        "wide": {"item": IDS, "first": others[:, 0], "second": others[:, 1], "third": others[:, 2]},
        "items": {"id": IDS, "name": [f"${k}^$" for k in IDS], "shelf": np.arange(SIZE) // 5},
    }
    for name, columns in tables.items():
        pd.DataFrame(columns).to_csv(folder / f"{name}.csv", index=False)
    orders = zip(rng.integers(80, size=600), rng.choice(IDS, 600), strict=True)
    (folder / "orders.csv").write_text("".join(f"{order};{item}\n" for order, item in orders))
    np.save(folder / "vectors.npy", rng.normal(size=(SIZE, 5)))
    (folder / "ids.txt").write_text("\n".join(IDS[::-1]))
    Study(folder, CONFIG).init().run(targets=[])
    return folder


@pytest.mark.parametrize(
    ("dataset", "algorithm", "file", "options"),
    [
        ("shop", "cf", "orders.csv", {"kind": "ratings"}),
        ("shop", "embeddings", "vectors.npy", {"ids": IDS[::-1]}),
        ("shop", "lists", "scored.csv", {}),
        ("bare", "lists", "wide.csv", {}),
    ],
)
def test_a_study_and_an_audit_agree(folder, dataset, algorithm, file, options):
    table = pd.read_csv(folder / "results/own/tables/reachability.csv")
    rows = table.set_index(["dataset", "algorithm", "diversifier", "n"])
    keys = ["items", "links", "largest_scc", "components", "clustering", "diameter", "orphans"]
    for n in (1, 3):
        summary = audit_links(folder / file, top=n, **options).summary
        assert rows.loc[dataset, algorithm, "none", n][keys].tolist() == [summary[k] for k in keys]


def test_each_dataset_gets_what_its_data_allows(folder):
    table = pd.read_csv(folder / "results/own/tables/navigability.csv")
    found = table.groupby("dataset")[["algorithm", "scenario", "knowledge"]].agg(set)
    bare = {"neighbors", "optimal", "random", "similarity"}
    assert found.loc["bare"].tolist() == [{"lists"}, {"point_to_point"}, bare]
    assert found.loc["shop"].tolist() == [
        {"cf", "cb", "embeddings", "lists"},
        {"point_to_point", "berrypicking", "foraging"},
        bare | {"title"},
    ]
    assert len(list(folder.glob("results/own/figures/figure?.png"))) == 9


def test_a_file_replaced_by_an_older_one_is_not_stale(folder):
    target = "networks/bare/lists/none/top1.parquet"
    assert "Nothing to be done" in Study(folder, CONFIG).make(target)
    original = (folder / "wide.csv").read_text()
    (folder / "wide.csv").write_text("item,first\nx,y\n")
    os.utime(folder / "wide.csv", (0, 0))
    Study(folder, CONFIG).make(target)
    (folder / "wide.csv").write_text(original)
    assert pd.read_parquet(folder / "results/own" / target)["target"].tolist() == ["y"]


@pytest.mark.parametrize(
    ("own", "message"),
    [
        ({"lists": "unclear.csv"}, '`columns: "source,target,score"`'),
        ({"lists": "vectors.npy"}, "Give it as `ratings` or `embeddings`"),
        ({"lists": "scored.csv", "embeddings": "vectors.npy"}, "no id in common"),
        ({"lists": "numbers.csv", "embeddings": "vectors.npy"}, "Give them with `ids`"),
        ({"texts": "items.csv"}, "no column 'text'"),
    ],
)
def test_errors_name_the_keys(folder, tmp_path, monkeypatch, own, message):
    monkeypatch.chdir(folder)
    (folder / "unclear.csv").write_text("a,b,5\nb,a,3\n")
    (folder / "numbers.csv").write_text(f"1,{SIZE}\n")
    with refused(message, "config"):
        build_own_catalog([], tmp_path / "a", tmp_path / "b", "shop", OwnDataset(**own))


@pytest.mark.parametrize(
    ("own", "message"),
    [
        ({"movielens": {"lists": "a.csv"}}, "built-in"),
        ({"shop": {"items": "a.csv"}}, "own_datasets.shop: give at least one"),
        ({"shop": {"list": "a.csv"}}, "did you mean lists"),
        ({"store": {"lists": "a.csv"}}, "'shop' is not one of store"),
    ],
)
def test_bad_configs(own, message):
    with pytest.raises(InputError, match=message):
        load_settings({"datasets": ["shop"], "own_datasets": own})


def test_a_round_trip_through_tar_reruns_nothing(folder, tmp_path):
    study = Study(folder, CONFIG)
    study.run(targets=[])
    subprocess.run(["tar", "-cf", tmp_path / "study.tar", "-C", folder, "."], check=True)
    (tmp_path / "back").mkdir()
    subprocess.run(["tar", "-xf", tmp_path / "study.tar", "-C", tmp_path / "back"], check=True)
    assert Study(tmp_path / "back", CONFIG).plan(targets=[]) == {}
