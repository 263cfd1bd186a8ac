import pandas as pd
import pytest

from recnav.datasets.bookcrossing import read_bookcrossing

BOOKS = [
    r'"0000000027";"Say \"hi\"; go";"B. Wren";"2001";"Moth Press"',
    '"0195153448";"The Salt &amp; Ash : A Novel";"Ann Lee";"1999";"P"',
    '"034542252X";"SALT AND ASH (Moth Series)";"A. B. LEE";"0";"P"',
    '"unrated";"Salt and Ash";"Ann Lee";"1987";"P"',
    '"1e5";"Salt and Ash";"Bo Lee";"2050";"P"',
    '"NA";"CafÃ?Â© SimÃ³n";"Cy Fox";"n/a";"P"',
]
RATINGS = [
    ("1", "0195153448", 4),
    ("1", "034542252X", 9),
    ("1", "0000000027", 0),
    ("2", "0195153448", 2),
    ("2", "0000000027", 0),
    ("2", "1e5", 7),
    ("3", "0000000027", 9),
    ("3", "NA", 5),
    ("3", "unlisted", 5),
    ("4", "1e5", 10),
    ("4", "NA", 0),
]


@pytest.mark.parametrize("step", [1, -1])
def test_filters_and_works_whatever_the_row_order(archive, step):
    rated = ['"{}";"{}";"{}"'.format(*row) for row in RATINGS]
    files = {
        "BX-Books.csv": "\r\n".join(['"ISBN";"Title";"Author";"Year";"Publisher"', *BOOKS[::step]]),
        "BX-Book-Ratings.csv": "\r\n".join(['"User-ID";"ISBN";"Book-Rating"', *rated[::step]]),
    }
    items, ratings, counts = read_bookcrossing(archive(files), 2, (1450, 2005))
    assert items.sort_values("item")[["item", "title", "year"]].to_numpy().tolist() == [
        ["0000000027", 'Say "hi"; go', 2001],
        ["0195153448", "The Salt & Ash", 1987],
        ["1e5", "Salt and Ash", pd.NA],
        ["NA", "Café Simón", pd.NA],
    ]
    assert list(ratings.users) == ["1", "2", "3"]
    assert ratings.matrix.toarray().tolist() == [[0, 0, 9], [6.5, 2, 0], [0, 7, 0], [0, 0, 5]]
    assert list(counts.values()) == [11, 8, 3, 7, 6, 5, 4]


def test_the_real_filters_leave_the_known_number_of_isbns(real_data):
    source = read_bookcrossing(real_data / "mirror/BX-CSV-Dump.zip", 20, (1450, 2005))
    assert source.counts["isbns_of_active_users"] == 130_066
