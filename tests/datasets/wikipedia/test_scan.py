import bz2
import gzip
from pathlib import Path
from xml.etree import ElementTree

import pytest

from recnav.datasets.wikipedia import markup, scan
from recnav.datasets.wikipedia.pages import Name, Page
from recnav.errors import InputError
from tests.datasets.wikipedia.wikis import PAGES, opened, write_multistream, xml_of

pytestmark = pytest.mark.usefixtures("serve")

OLD_EXPORT = """<mediawiki>
<page><title>Talk:Moth</title><id>1</id><revision><id>1</id><text>Chat</text></revision></page>
<page><title>Draft:Day</title><ns>118</ns><revision><id>2</id><text>No</text></revision></page>
<page><title>Caf&#233;</title><redirect /><revision><id>3</id>
  <text>#redirect[[moth#Wings|x]]</text></revision></page>
<page><title>Moth</title><id>4</id>
  <revision><id>9</id><timestamp>2009</timestamp><contributor><id>7</id></contributor>
    <text>New</text></revision>
  <revision><id>5</id><timestamp>2005</timestamp><text>Old</text></revision></page>
<page><title>Moved</title><ns>0</ns><revision><id>6</id><text bytes="0" /></revision></page>
</mediawiki>"""


def test_old_schemas_histories_namespaces_and_empty_texts():
    Path("export.xml").write_text(OLD_EXPORT)
    with opened("export.xml") as wikipedia:
        assert wikipedia.articles(["Café", "Moved", "Talk:Moth"]) == {
            "Café": Page("Moth", 9, "New"),
            "Moved": Page("Moved", 6, ""),
        }
        assert wikipedia.namesakes([Name("Draft Day")]) == {Name("Draft Day"): []}


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("a.xml", bytes),
        ("a.xml.gz", gzip.compress),
        ("a.xml.bz2", lambda xml: bz2.compress(xml[:999]) + bz2.compress(xml[999:])),
    ],
)
def test_any_packing_and_any_cut_into_chunks(tmp_path, monkeypatch, name, pack):
    for module, constant in (markup, "_CHUNK_BYTES"), (scan, "_STREAM_BYTES"):
        monkeypatch.setattr(module, constant, 101)
    monkeypatch.setattr(scan, "_ROWS_PER_GROUP", 9)
    Path(name).write_bytes(pack(xml_of(write_multistream(tmp_path))))
    articles = {title: page for title, page in PAGES.items() if not page.redirect}
    with opened(name) as wikipedia:
        assert wikipedia.articles(articles) == articles


@pytest.mark.parametrize(
    "content",
    [bz2.compress(OLD_EXPORT.encode())[:-9], bz2.compress(OLD_EXPORT[:-12].encode()), b"no bzip2"],
)
def test_a_dump_that_ends_early_is_an_error(content):
    Path("a.xml.bz2").write_bytes(content)
    with pytest.raises(InputError, match="cut short"):
        opened("a.xml.bz2")


def test_a_real_dump_that_ends_early(real_data):
    with pytest.raises(InputError, match="cut short"):
        opened(real_data / "wikipedia/cut-short.xml.bz2")


@pytest.mark.parametrize(
    "name",
    [
        "dbpedia-minidump-en.xml.bz2",
        "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2",
        "enwiki-pages-articles-sample.xml.bz2",
    ],
)
def test_real_dumps_agree_with_a_plain_xml_parser(real_data, name):
    path = real_data / "wikipedia" / name
    expected = {
        page.findtext("{*}title"): Page(
            page.findtext("{*}title"),
            int(page.findtext("{*}revision/{*}id")),
            page.findtext("{*}revision/{*}text"),
        )
        for page in ElementTree.fromstring(bz2.decompress(path.read_bytes())).iterfind("{*}page")
        if page.findtext("{*}ns") == "0" and page.find("{*}redirect") is None
    }
    with opened(path) as wikipedia:
        assert wikipedia.articles(expected) == expected != {}
