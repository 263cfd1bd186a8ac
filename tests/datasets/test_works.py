import pytest

from recnav.datasets.wikipedia.spellings import Work
from recnav.datasets.works import in_seeded_order, read_overrides
from recnav.errors import InputError

WORKS = [Work(item, "book", "Moth") for item in ["007", "8", "NA", *map(str, range(10, 40))]]


def test_the_seeded_order_of_two_works_depends_on_no_other():
    order = in_seeded_order(WORKS, 1)
    assert in_seeded_order(WORKS[::-2], 1) == [work for work in order if work in WORKS[::-2]]
    assert order != in_seeded_order(WORKS, 2)


@pytest.mark.parametrize(
    "text",
    [
        'item,article\n007,"Café, Moth (film)"\nNA,\n',
        "My fixes\n\nArticle;Note;ITEM\r\ncafé,_Moth_(film);x;007\r\n;y;NA\r\n",
        "007\thttps://en.wikipedia.org/wiki/Caf%C3%A9,_Moth_(film)#Plot\nNA\t\n",
    ],
)
def test_overrides_as_people_write_them(tmp_path, text):
    (tmp_path / "fixes.csv").write_text(text, "utf-8-sig")
    assert read_overrides(tmp_path / "fixes.csv", WORKS) == {"007": "Café, Moth (film)", "NA": ""}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("item,article\n8,Ash\n9,Moth\n", "line 3.*'9' is not the id"),
        ("item,article\n7,Moth\n", "zeros off 007"),
        ("item,article\n8,Moth\n8,Ash\n", "line 3.*another article"),
        ("item,article\n8,Moth\n007,moth\n", "line 3.*article of item 8"),
        ("item,page\n8,Moth\n", "no column 'article'"),
    ],
)
def test_bad_overrides_name_the_line(tmp_path, text, message):
    (tmp_path / "fixes.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_overrides(tmp_path / "fixes.csv", WORKS)
