"""What every way of getting pages must do, and the archive that stands in for them."""

import bz2
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from recnav.datasets.wikipedia.archive import merge_archives, origin_of
from recnav.datasets.wikipedia.pages import Name
from recnav.errors import InputError
from tests.datasets.wikipedia.wikis import (
    CONTACT,
    NAMESAKES,
    PAGES,
    MockApi,
    opened,
    write_multistream,
    xml_of,
)

LEADS_TO = {
    **{title: title for title, page in PAGES.items() if not page.redirect},
    "Old Moth": "Far away",
    "café_Moth#Plot": "Café Moth",
}
DEAD_ENDS = ["Loop", "Broken", "Absent", "Moth|Mothers", "", "x" * 300]


def ask_everything(wikipedia):
    assert wikipedia.namesakes([]) == wikipedia.articles([]) == {}
    assert wikipedia.namesakes(NAMESAKES) == NAMESAKES
    assert wikipedia.articles(["Old Moth"]) == {"Old Moth": PAGES["Far away"]}
    found = wikipedia.articles([*LEADS_TO, *DEAD_ENDS])
    assert found == {title: PAGES[target] for title, target in LEADS_TO.items()}


@pytest.fixture
def folder(serve, tmp_path):
    return write_multistream(tmp_path / "site")


@pytest.fixture
def archive(folder):
    with opened(folder, "first") as wikipedia:
        ask_everything(wikipedia)
    merge_archives([Path("first/pages.parquet")], Path("kept.parquet"))
    return Path("kept.parquet")


@pytest.mark.parametrize(
    "way", ["local", "file", "range", "scan", "fetched scan", "api", "archive"]
)
def test_all_ways_give_the_same_pages_and_the_same_archive(way, folder, archive, serve):
    server = serve(folder.parent)
    (folder.parent / "all.xml.bz2").write_bytes(bz2.compress(xml_of(folder)))
    settings = {}
    if way == "api":
        server.answer = MockApi()
        settings = {"contact": CONTACT, "requests_per_minute": 10**6}
    url = {
        "local": folder.parent,
        "file": next(folder.glob("*.xml.bz2")),
        "range": server.url,
        "scan": folder.parent / "all.xml.bz2",
        "fetched scan": f"{server.url}/all.xml.bz2",
        "api": f"{server.url}/w/api.php",
        "archive": archive,
    }[way]
    if way == "archive":
        shutil.rmtree(folder)
    with opened(url, **settings) as wikipedia:
        ask_everything(wikipedia)
    merge_archives([Path("study/pages.parquet")], Path("again.parquet"))
    assert pq.read_table("again.parquet").equals(pq.read_table(archive))
    assert CONTACT not in str(origin_of(Path("again.parquet")))


def test_an_archive_does_not_depend_on_the_order_of_the_work(folder, archive):
    for name, titles in ("a", [*LEADS_TO][40:]), ("b", [*DEAD_ENDS, *LEADS_TO][:70]):
        with opened(archive, name) as wikipedia:
            wikipedia.articles(titles[::-1])
            wikipedia.articles(["Old Moth"])
            wikipedia.namesakes([*NAMESAKES][::-1])
    merge_archives([Path("b/pages.parquet"), Path("a/pages.parquet")], Path("again.parquet"))
    assert Path("again.parquet").read_bytes() == archive.read_bytes()
    assert origin_of(archive)["date"] == "20230301"


def test_an_archive_tells_what_it_never_looked_up_from_what_is_absent(archive):
    with opened(archive) as wikipedia:
        assert wikipedia.articles(["Absent"]) == {}
        assert wikipedia.namesakes([Name("CAFÉ MOTH")]) == {Name("CAFÉ MOTH"): ["Café Moth"]}
        with pytest.raises(InputError, match="never looked up 'Lantern'"):
            wikipedia.articles(["Lantern"])
        with pytest.raises(InputError, match="never looked up 'Mothers'"):
            wikipedia.namesakes([Name("Mothers")])
    with opened(archive, allow_gaps=True) as wikipedia:
        assert wikipedia.articles(["Lantern"]) == {}


def test_a_wrong_archive_is_refused(archive):
    with pytest.raises(InputError, match="checksum"):
        opened(archive, sha256="0" * 64)
    archive.write_bytes(archive.read_bytes()[:-9])
    with pytest.raises(InputError, match="cut short"):
        opened(archive)
    with pytest.raises(InputError, match="another kind of file"):
        opened("first/index.titles.parquet")
