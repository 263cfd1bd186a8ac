import gzip

import numpy as np
import pandas as pd
import pytest

from recnav.io.tables import files as tables
from recnav.io.tables.read import read_table
from recnav.settings.inputs import TableFormat
from tests.refusals import refused

KNOWN = ["source", "target", "score", "item", "title", "product"]
CLEAN = "source,target,score\n007,Café crème,0.5\nNA,1e5,0.25\n7,a#b,1234.5\n"
ROWS = [("007", "Café crème", 0.5), ("NA", "1e5", 0.25), ("7", "a#b", 1234.5)]
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def read(content, ragged=False, **form):
        path = tmp_path / "t.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, KNOWN, TableFormat(**form), ragged=ragged)

    return read


def cells(table):
    return list(zip(*(table.text(at).to_pylist() for at in range(len(table.names))), strict=True))


SAVED = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "double colons": CLEAN.replace(",", "::"),
    "decimal commas": GERMAN,
    "thousands points": GERMAN.replace("1234", "1.234"),
    "thousands spaces": GERMAN.replace("1234", "1\u00a0234"),
    "thousands commas": CLEAN.replace("1234.5", '"$1,234.5"'),
    "header case": CLEAN.replace("source,target", " SOURCE , Target"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "windows": GERMAN.replace("\n", "\r\n").encode("cp1252"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "old mac": CLEAN.replace("\n", "\r"),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
    "gzip": gzip.compress(CLEAN.encode(), mtime=0),
    "empty rows": "\n" + CLEAN.replace("\nNA", "\n\n  \n,,\nNA") + ",,\n\n",
    "no last line end": CLEAN.rstrip(),
    "title": "Related products, March\n\n" + CLEAN,
    "title of many words": "Links from each product to the next\n" + CLEAN,
    "padded title": "Products;;\n;;\n" + GERMAN,
    "export details": "Exported,today,noon\nBy,me,alone\n\n" + CLEAN,
    "code fence": f"```csv\n{CLEAN}```\n",
    "padded with NUL": CLEAN.replace("a#b", "a#b\0"),
    "sep line": "sep=;\n" + GERMAN,
    "comments": '# a, "b\n' + CLEAN,
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "quotes after spaces": CLEAN.replace(",", ", ").replace("Café crème", '"Café crème"'),
}


@pytest.mark.parametrize("form", SAVED)
def test_files_as_people_save_them(read, form):
    table = read(SAVED[form])
    source, target, score = (table.require(name) for name in ("source", "target", "score"))
    columns = table.ids(source).to_pylist(), table.ids(target).to_pylist(), table.numbers(score)
    assert list(zip(*columns, strict=True)) == ROWS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(read, encoding):
    table = read(("item,title\n" + "1,plain\n" * 50_000 + "2,Café crème\n").encode(encoding))
    assert table.text(1)[-1].as_py() == "Café crème"


def test_the_first_escaped_quote_may_come_late(read):
    table = read('"item";"title"\n' + '"1";"plain"\n' * 5000 + '"2";"Say \\"hi\\"; go"\n')
    assert table.text(1)[-1].as_py() == 'Say "hi"; go'


def test_an_edge_list_with_padding_and_comments(read):
    table = read("# Shop\n#Nodes: 4\n 18   34\n34 \t18 \n\n5 6\n")
    assert not table.has_names
    assert cells(table) == [("18", "34"), ("34", "18"), ("5", "6")]
    assert table.lines.tolist() == [3, 4, 6]


def test_a_hash_below_the_header_is_no_comment(read):
    table = read('item,title\n"#1","a\n# b"\n#2,x\n3,c\n')
    assert cells(table) == [("#1", "a\n# b"), ("#2", "x"), ("3", "c")]
    assert table.lines.tolist() == [2, 4, 5]


def test_unknown_names_are_data_unless_an_option_says_otherwise(read):
    assert len(read("foo,bar\n1,2\n")) == 2
    assert read("foo,bar\n1,2\n", header=True).names == ["foo", "bar"]
    assert read("foo,bar\n1,2\n", columns="target=Foo,source=bar").names == ["target", "source"]
    assert len(read("source,target\n1,2\n", header=False)) == 2
    assert len(read("a,b\nb,product\nc,a\n")) == 3


def test_ragged_rows_keep_their_order(read):
    table = read("a,b\nc\nd,e,f\ng,h\n", ragged=True)
    assert cells(table) == [("a", "b", ""), ("c", "", ""), ("d", "e", "f"), ("g", "h", "")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("source,target\n\n\na,b\nc\n", "line 5: 1 value where the header has 2"),
        ('item,title\n1,"a\nb"\n2,c,d\n', "line 4: 3 values"),
        ('source,target\na,b\nc,"d\ne,f\n', "line 3: a quote opens"),
        ('source,target\na,b\n"c,d\ne,f\n', "line 3: a quote opens"),
        ("source,target\na,b\nsource,target\n", "line 3: the header comes again"),
        ("product,shoes\nshoes,socks\n", "--no-header"),
        ("a,b\nsource,target\nc,d\n", "line 2.*--header"),
        (b"PK\x03\x04rest", "zip archive"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-12], "cannot be read"),
        (b"PAR1\0\0 cut short", "cannot be read"),
    ],
)
def test_bad_files_name_the_cause(read, content, message):
    with refused(f"(?s)t.csv.*{message}"):
        read(content)


@pytest.mark.parametrize(
    ("cell", "message"),
    [("high", "'high' is not"), ("", "missing"), ("inf", "not a"), ("1,234", "--decimal")],
)
def test_bad_numbers_name_the_line(read, cell, message):
    with refused(f"line 4, column 'score'.*{message}"):
        read(f"item;score\na;1\n\nb;{cell}\n").numbers(1)


@pytest.mark.parametrize(("decimal", "value"), [(".", 1234), (",", 1.234)])
def test_the_decimal_option_settles_a_number(read, decimal, value):
    assert read("item;score\nb;1,234\n", decimal=decimal).numbers(1).tolist() == [value]


def test_quotes_that_swallow_rows_are_noticed_in_ids(read):
    with refused(r"line 2.*several lines"):
        read('source,target\na,"b\nc,d"\n').ids(1)


def test_frames_and_parquet_give_ids_as_text(tmp_path):
    frame = pd.DataFrame({"item": [7, 8], "next": [1e15, np.nan]}).set_index("item")
    frame.to_parquet(tmp_path / "t.bin")
    for source in (frame, tmp_path / "t.bin"):
        assert cells(read_table(source, KNOWN)) == [("7", "1000000000000000"), ("8", "")]


def test_missing_and_oversized_files_are_refused(read, tmp_path, monkeypatch):
    with refused("No such file"):
        read_table(tmp_path / "none.csv", KNOWN)
    monkeypatch.setattr(tables, "MAX_BYTES", 1000)
    for content in (b"a,b\n" * 1000, gzip.compress(b"a,b\n" * 1000, mtime=0)):
        with refused("limit"):
            read(content)


def test_real_escaped_quotes(real_data):
    table = read_table(real_data / "user-files/bx-books-escaped-quotes.csv", ["isbn", "publisher"])
    assert table.text(0).to_pylist() == ["078946697X", "2070426769", "0789466953", "0735201994"]
    assert 'the Real "J. Peterman" Through' in table.text(1)[3].as_py()
