import pytest

from recnav.datasets.movielens import read_movielens
from recnav.errors import InputError

RATINGS = [(1, 7, 5), (2, 7, 3), (2, 10, 4), (3, 99, 1)]


def lines(separator):
    return "".join(separator.join(map(str, [*row, 0])) + "\n" for row in RATINGS)


def flags(*positions):
    return "|".join(str(int(position in positions)) for position in range(19))


ML_1M = {
    "ml-1m/ratings.dat": lines("::"),
    "ml-1m/movies.dat": "7::Café Moth, The (1994)::War|Drama\r\n\n"
    '10::"Salt": Ash (2000)::\n11::Unrated (1950)::Drama\n',
}
ML_100K = {
    "ml-100k/u.data": lines("\t"),
    "ml-100k/u.item": f"7|Café Moth, The (1994)|01-Jan-1994||url|{flags(8, 17)}\n"
    f'10|"Salt": Ash (2000)||||{flags(0)}\n11|Unrated (1950)||||{flags(8)}\n',
}
ML_CSV = {
    "ml-32m/ratings.csv": "userId,movieId,rating,timestamp\n" + lines(","),
    "ml-32m/movies.csv": 'movieId,title,genres\n7,"Café Moth, The (1994)",Drama|War\n'
    '10,"""Salt"": Ash (2000)",(no genres listed)\n11,Unrated (1950),Drama\n',
}


@pytest.mark.parametrize(
    ("files", "encoding"), [(ML_1M, "latin-1"), (ML_100K, "latin-1"), (ML_CSV, "utf-8")]
)
def test_every_format_gives_the_same_catalogue(archive, files, encoding):
    items, ratings, counts = read_movielens(archive(files, encoding))
    assert items[["item", "title", "year", "genres"]].to_numpy().tolist() == [
        ["7", "The Café Moth", 1994, ["Drama", "War"]],
        ["10", '"Salt": Ash', 2000, []],
    ]
    assert (list(ratings.items), list(ratings.users)) == (["10", "7"], ["1", "2"])
    assert ratings.matrix.toarray().tolist() == [[0, 4], [5, 3]]
    assert counts == {"ratings": 4, "users": 3, "listed_films": 3, "rated_films": 2}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"ml-1m/ratings.dat": "1::7::five::0\n"}, "ratings.dat.*five"),
        ({"ml-1m/ratings.dat": "1::7::nan::0\n"}, "ratings.dat.*finite"),
        ({"ml-1m/ratings.dat": "1::7::5::0\n1::8\n"}, "ratings.dat.*1::8"),
        ({"ml-1m/ratings.dat": "1,7,5,0\n"}, "ratings.dat"),
        ({"ml-1m/ratings.dat": ""}, "ratings.dat"),
        ({"ml-1m/movies.dat": "7::Moth (1994)::War\n8::Ash\n"}, "movies.dat.*line 2"),
        ({"ml-1m/movies.dat": "7::Moth (1994)::War\n7::Ash::War\n"}, "film 7 twice"),
    ],
)
def test_a_bad_file_is_named(archive, change, message):
    with pytest.raises(InputError, match=message):
        read_movielens(archive(ML_1M | change))


def test_other_archives_are_refused(archive, tmp_path):
    with pytest.raises(InputError, match="not MovieLens"):
        read_movielens(archive({"notes.txt": ""}))
    with pytest.raises(InputError, match=r"no movies\.dat"):
        read_movielens(archive({"ratings.dat": lines("::")}))
    (tmp_path / "page.zip").write_text("<html>Not Found</html>")
    with pytest.raises(InputError, match="not a zip"):
        read_movielens(tmp_path / "page.zip")


def test_movielens_1m_has_its_published_size(real_data):
    counts = read_movielens(real_data / "mirror/ml-1m.zip").counts
    assert list(counts.values()) == [1_000_209, 6040, 3883, 3706]
