import pandas as pd
import pytest

from recnav.io.inputs.gather import load_inputs
from recnav.settings.inputs import InputSettings
from tests.refusals import refused

LINKS = pd.DataFrame({"source": ["007", "b"], "target": ["b", "c"]})


@pytest.fixture
def read(tmp_path):
    def read(text, **form):
        (tmp_path / "items.csv").write_text(text)
        settings = InputSettings(items_format=form)
        return load_inputs({"in": LINKS}, tmp_path / "items.csv", None, settings, pool=5).catalog

    return read


def test_every_column_and_every_id(read):
    items = read(
        "Product ID;Name;Release Date;Genres;Revenue;Shop\n"
        "z;Unlinked;;;;x\n"
        "b;NA;31.12.1999;War, Drama;1.234,50 €;y\n"
        "007;=Bond;1962-10-05;Spy;2;x\n",
        cluster="shop",
    )
    frame = items.items
    assert frame["item"].tolist() == ["007", "b", "c", "z"]
    assert frame["title"].tolist() == ["=Bond", "NA", "", "Unlinked"]
    assert frame["year"].tolist() == [1962, 1999, pd.NA, pd.NA]
    assert frame["genres"].tolist() == [["Spy"], ["Drama", "War"], [], []]
    assert frame["weight"].tolist() == [2, 1234.5, 0, 0]
    assert frame["cluster"].isna().tolist() == [False, False, True, False]
    assert items.item_table.column("SHOP").tolist() == ["x", "y", "", "x"]
    assert "'c'" in items.item_table.notes[0]


def test_years_come_from_titles_and_a_category_keeps_its_commas(read):
    frame = read('id,title,category\nb,Moth (1961),"Home, Garden"\nc,2001 (1968),Toys\n').items
    assert frame["year"].tolist() == [pd.NA, 1961, 1968]
    assert frame["genres"][1] == ["Home, Garden"]


def test_a_bare_list_of_ids_and_rows_that_agree(read):
    assert len(read("b\nx\ny\n")) == 5
    assert len(read("item,sales\nb,1\nTotal,5\n")) == 4
    assert len(read("item,title\nb,B\nb,B\n")) == 3


def test_a_value_that_is_no_year_is_counted_and_excels_days_are_dates(read):
    catalog = read("item,year\n007,36526\nb,unknown\nc,19991231\n")
    assert catalog.items["year"].tolist() == [2000, pd.NA, 1999]
    assert [note[-4:] for note in catalog.item_table.notes] == [": 1.", ": 1."]


def test_the_column_of_ids_is_the_one_that_the_links_use(read):
    assert read("item_id,sku,title\n1,b,B\n,c,C\n").items["title"].tolist() == ["", "B", "C"]


def test_prose_may_run_over_lines(read):
    assert read('item,title\nb,"One,\ntwo, three"\n').items["title"][1] == "One,\ntwo, three"


def test_lost_zeros_are_noticed(read):
    assert "leading zeros" in read("item,title\n7,Bond\nb,B\n").item_table.notes[-1]


@pytest.mark.parametrize(
    ("text", "form", "message"),
    [
        ("b,B\nc,C\n", {}, "--items-columns item,title"),
        ("item,title\nb,B\nb,C\n", {}, "line 3.*different row"),
        ("item,title,sales\nb,B,1\nc,C,2\nTotal,,3\n", {}, "line 4.*totals"),
        ('item,title\nb,"Big\nc,Pan 12"\n', {}, "(?s)line 2.*--items-no-quotes"),
        ("item,weight\nb,-1\n", {}, "line 2.*negative"),
        ("item;weight\nb;1,234\n", {}, "--items-decimal"),
        ("item,title\nb,B\n", {"weight": "clicks"}, "no column 'clicks'"),
        ("item,title\nx,X\n", {}, "no id in common"),
    ],
)
def test_bad_tables(read, text, form, message):
    with refused(message):
        read(text, **form)
