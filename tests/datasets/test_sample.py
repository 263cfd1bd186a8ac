"""The stages from archives and a dump to catalogues, on the sample and on the real data."""

import random

import pandas as pd
import pytest

from recnav.datasets.sample.dump import dump_names
from recnav.datasets.sample.encyclopedia import article_titles
from recnav.datasets.sample.works import invent_works
from recnav.io.stored.catalogs import read_items
from recnav.settings.catalogs import Books
from recnav.settings.sources import WikipediaSource
from recnav.study.stages.catalogs import build_catalog, filter_ratings, list_names, match_articles
from recnav.study.stages.sources import download_index, generate_sample, resolve_dump

DATE = "20000101"


def generate(folder, seed):
    (folder / DATE).mkdir(parents=True)
    files = [
        folder / "film.zip",
        folder / "book.zip",
        *(folder / DATE / n for n in dump_names(DATE)),
    ]
    generate_sample(*files, DATE, seed)
    return [file.read_bytes() for file in files]


def build(archive, dump, kind, out, overrides=None):
    out.mkdir(exist_ok=True)
    source = WikipediaSource(url=[str(dump)])
    prepared = [out / "dump.json", out / "index.titles.parquet", out / "names.parquet"]
    resolve_dump(source=source, dump=prepared[0], generated=[])
    download_index(dump=prepared[0], titles=prepared[1])
    rated = [out / "rated_items", out / "rated", out / "counts"]
    filter_ratings(archive, *rated, kind, Books().model_dump(exclude={"sample_size"}))
    list_names(rated[0], prepared[2], kind, overrides)
    found = [out / "articles", out / "matches.csv", out / "record"]
    own = {"year_tolerance": 1} if kind == "film" else {"sample_size": 500}
    match_articles(rated[0], prepared, *found, source, kind, 1, overrides=overrides, **own)
    build_catalog(*rated, out / "items", out / "ratings", out / "filters", "x", kind, found[0])
    return read_items(out / "items")


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample")
    generate(folder, 0)
    return folder


def test_the_bytes_follow_the_seed(tmp_path):
    first, again, other = (generate(tmp_path / str(n), seed) for n, seed in enumerate([3, 3, 4]))
    assert first == again
    assert all(a != b for a, b in zip(first, other, strict=True))


@pytest.mark.parametrize("kind", ["film", "book"])
def test_the_catalogue_recovers_what_was_invented(sample, tmp_path, kind):
    rng = random.Random("sample 0")
    works = invent_works(rng)
    invented = [p for p in zip(works, article_titles(works, rng), strict=True) if p[0].kind == kind]
    items = build(sample / f"{kind}.zip", sample / DATE, kind, tmp_path)

    def truth(item):
        return invented[int(item) - 1 if kind == "film" else int(item[:8])]

    matches = pd.read_csv(tmp_path / "matches.csv", dtype=str, keep_default_na=False)
    assert matches["article"].tolist() == [truth(item)[1] or "" for item in matches["item"]]
    assert items["title"].tolist() == [truth(item)[0].title for item in items["item"]]
    assert matches["detail"].str.contains("redirected").any()
    if kind == "book":
        assert len(items) == 500
        assert items["year"].tolist() == [truth(item)[0].year for item in items["item"]]
    assert read_items(tmp_path / "articles")["item"].tolist() == items["item"].tolist()
    rated = pd.read_parquet(tmp_path / "ratings")["item"].value_counts()
    assert rated[items["item"]].tolist() == items["ratings"].tolist()
    clusters = items.groupby(["year", items["genres"].map(tuple)]).size()
    assert clusters.between(3, 30).sum() >= 40
    assert items["ratings"].max() > 5 * items["ratings"].median()


def test_overrides_reach_the_catalogue(sample, tmp_path):
    before = build(sample / "film.zip", sample / DATE, "film", tmp_path / "before")
    (dropped, article), (changed, _) = before[["item", "article"]].to_numpy()[:2]
    fixes = tmp_path / "fixes.csv"
    fixes.write_text(f'item,article\n{dropped},\n{changed},"{article}"\n')
    after = build(sample / "film.zip", sample / DATE, "film", tmp_path / "after", fixes)
    assert after[["item", "article"]].to_numpy()[0].tolist() == [changed, article]
    assert len(after) == len(before) - 1


def test_real_films_get_their_reference_articles(real_data, tmp_path):
    mirror = real_data / "mirror"
    items = build(mirror / "ml-1m.zip", mirror / "enwiki/20230301", "film", tmp_path)
    reference = pd.read_csv(real_data / "wikipedia/movielens-articles.tsv", sep="\t", dtype=str)
    found = reference["movie_id"].map(items.set_index("item")["article"])
    right = found == reference["article"]
    assert right.mean() >= 0.98
    assert (found.notna() & ~right).mean() <= 0.01
