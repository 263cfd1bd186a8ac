"""The rules that get data, run by Snakemake with the generated sample as the real sources."""

import bz2
import hashlib
import json
import os
import shutil

import pytest

from recnav.datasets.wikipedia.markup import parse_page, split_pages
from tests.datasets.wikipedia.wikis import CONTACT, MockApi, write_multistream, xml_of
from tests.servers import Server
from tests.workflow.studies import Study

DATASETS = ["movielens", "bookcrossing"]
TABLES = [
    f"catalogs/{dataset}/{table}"
    for dataset in DATASETS
    for table in ("items.parquet", "articles.parquet", "matches.csv")
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    study = Study(tmp_path_factory.mktemp("sources")).init()
    study.make("generated/sample-films.zip")
    server = Server(study.results / "generated")
    yield server
    server.stop()


def run_study(server, name, wikipedia, *flags):
    sources = {"wikipedia": wikipedia}
    for dataset, file in zip(DATASETS, ["sample-films.zip", "sample-books.zip"], strict=True):
        checksum = hashlib.sha256((server.folder / file).read_bytes()).hexdigest()
        sources[dataset] = {"url": f"{server.url}/{file}", "sha256": checksum}
    config = {"study": name, "datasets": DATASETS, "sources": sources}
    study = Study(server.folder.parents[2], config)
    said = study.make(*TABLES, "wikipedia/pages.parquet", flags=flags)
    return said, {table: (study.results / table).read_bytes() for table in TABLES}


@pytest.fixture(scope="module")
def tables(server):
    return run_study(server, "by-range", {"url": f"{server.url}/enwiki"})[1]


def test_a_scan_gives_the_same_tables_in_one_job_a_part(server, tables):
    xml = xml_of(server.folder / "enwiki/20000101")
    middle = xml.index(b"<page>", len(xml) // 2)
    (folder := server.folder / "parts").mkdir()
    for name, part in ("a", xml[:middle] + b"</mediawiki>"), ("b", b"<mediawiki>" + xml[middle:]):
        (folder / f"{name}.xml.bz2").write_bytes(bz2.compress(part))
    source = {"url": f"{server.url}/parts", "way": "scan"}
    said, scanned = run_study(server, "by-scan", source)
    assert scanned == tables
    assert said.count("(Rule: scan_part)") == 2
    assert "Nothing to be done" in run_study(server, "by-scan", source, "--dry-run")[0]


def test_the_api_gives_the_same_tables(server, tables):
    xml = xml_of(server.folder / "enwiki/20000101")
    api = Server()
    api.answer = MockApi({title: parse_page(page) for title, page in split_pages(xml)}, 40)
    source = {"url": f"{api.url}/w/api.php", "contact": CONTACT, "requests_per_minute": 10**6}
    try:
        assert run_study(server, "by-api", source)[1] == tables
    finally:
        api.stop()


def test_the_archive_gives_the_same_tables_offline(server, tables):
    results = server.folder.parents[1]
    shutil.copy(results / "by-range/wikipedia/pages.parquet", results.parent / "kept.parquet")
    server.requests.clear()
    assert run_study(server, "by-archive", {"url": "kept.parquet"})[1] == tables
    assert not server.requests


def test_a_local_file_that_is_replaced_by_an_older_one_is_not_stale(server, tmp_path):
    dump = shutil.copytree(server.folder / "enwiki", tmp_path / "enwiki")
    shutil.copy(server.folder / "sample-films.zip", tmp_path / "mine.zip")
    targets = ["sources/movielens.zip", "dumps/wikipedia/index.titles.parquet"]
    sources = {"movielens": {"url": "mine.zip"}, "wikipedia": {"url": "enwiki"}}
    study = Study(tmp_path, {"study": "own", "sources": sources}).init()
    study.make(*targets)
    shutil.copy(server.folder / "sample-books.zip", tmp_path / "mine.zip")
    write_multistream(dump, "20000101")
    for path in tmp_path / "mine.zip", *dump.rglob("*.*"):
        os.utime(path, (0, 0))
    assert "(Rule: download_index)" in study.make(*targets)
    copy = tmp_path / "results/own/sources/movielens.zip"
    assert copy.read_bytes() == (tmp_path / "mine.zip").read_bytes()


def test_a_rerun_keeps_the_dump_although_there_is_a_newer_one(server, tmp_path):
    write_multistream(server.folder / "dated", "20230201")
    study = Study(tmp_path, {"sources": {"wikipedia": {"url": f"{server.url}/dated"}}}).init()
    study.make(record := "dumps/wikipedia/dump.json")
    write_multistream(server.folder / "dated", "20230301")
    assert "(Rule: resolve_dump)" in study.make(record, flags=["--forceall"])
    assert json.loads((study.results / record).read_text())["date"] == "20230201"


def test_a_dry_run_needs_no_network_and_plans_one_dataset_only(server, tmp_path):
    sources = {name: {"url": f"{server.url}/{name}"} for name in [*DATASETS, "wikipedia"]}
    server.requests.clear()
    study = Study(tmp_path, {"datasets": DATASETS, "sources": sources}).init()
    said = study.make(TABLES[0], flags=["--dry-run"])
    assert all(rule in said for rule in ("resolve_dump", "download_index", "match_articles"))
    assert "bookcrossing" not in said
    assert not server.requests
