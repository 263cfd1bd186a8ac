import bz2
import random
from xml.sax.saxutils import escape

import pytest

from recnav.datasets.wikipedia import index, markup
from recnav.datasets.wikipedia.index import Index, Stream, convert_index
from recnav.datasets.wikipedia.titles import fold, normalize, split_qualifier
from recnav.errors import InputError


@pytest.fixture
def index_of(tmp_path):
    def convert(*streams):
        (tmp_path / "index.bz2").write_bytes(b"".join(map(bz2.compress, streams)))
        convert_index([tmp_path / "index.bz2"], tmp_path / "titles.parquet")
        return Index([tmp_path / "titles.parquet"])

    return convert


def test_colons_escapes_namespaces_and_several_streams(index_of):
    titles = index_of(
        b"600:12:Moth 2: Salt &amp; Ash\r\n\n600:13:Draft:Day\n",
        b"5000000000:14:&quot;It&#039;s&quot; &amp;lt;",
    )
    assert titles.locate(["Moth 2: Salt & Ash", '"It\'s" &lt;', "Draft:Day", "Moth"]) == {
        "Moth 2: Salt & Ash": Stream(0, 600, 5_000_000_000),
        '"It\'s" &lt;': Stream(0, 5_000_000_000, None),
    }
    assert not [*titles.namesakes(["Draft Day"]), *titles.namesakes([])]


@pytest.mark.parametrize(
    "text", [b"", b"600:Moth\n700:2:Ash\n", b"x:1:Moth\n", b"7:1:A\n6:2:B\n", b"6:1:\xff\n", b"6"]
)
def test_a_bad_index_is_an_error(index_of, text):
    with pytest.raises(InputError, match=r"index\.bz2"):
        index_of(text)


def test_namesakes_agree_with_folding_each_title(index_of, monkeypatch):
    monkeypatch.setattr(index, "_BATCH_ROWS", 97)
    monkeypatch.setattr(markup, "_CHUNK_BYTES", 1000)
    draw = random.Random(0)
    pieces = [*"aAbé&?(): ßжЖ日𝒜ﬁ", "and", "ss", "fi", " (b)", " (é)", "e\u0301"]
    texts = ["".join(draw.choices(pieces, k=draw.randint(1, 5))) for _ in range(6000)]
    titles, names = sorted(set(map(normalize, texts[:5000])) - {""}), texts[5000:]
    lines = [f"{row // 100}:{row}:{escape(title)}\n" for row, title in enumerate(titles)]
    keys = set(map(fold, names))
    expected = {
        (key, title, row // 100)
        for row, title in enumerate(titles)
        for key in keys & {fold(title), fold(split_qualifier(title)[0])}
    }
    found = index_of("".join(lines).encode()).namesakes(names)
    assert {(key, title, stream.start) for key, title, stream in found} == expected
    assert len(expected) > 500
