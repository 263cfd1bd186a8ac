import pytest

from recnav.datasets.wikipedia.titles import fold, normalize, split_qualifier


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Amélie", "AMELIE"),
        ("Æon Flux", "Aeon Flux"),
        ("Straße", "STRASSE"),
        ("Łódź", "Lodz"),
        ("Alien³", "Alien 3"),
        ("8½", "8 1/2"),
        ("Salt & Ash", "Salt and Ash"),
        ("Hawaiʻi’s Moth—Two", "Hawaii's Moth: Two"),
        ("ΟΔΥΣΣΕΥΣ", "Οδυσσεύς"),
        ("$ $", "$$"),
    ],
)
def test_spellings_fold_alike(one, other):
    assert fold(one) == fold(other) != ""


@pytest.mark.parametrize(("one", "other"), [("?", "!"), ("カラス", "ガラス"), ("दिल", "दल")])
def test_different_titles_stay_apart(one, other):
    assert fold(one) != fold(other)


@pytest.mark.parametrize(
    ("link", "title"),
    [(":éclair_ de  Moth ", "Éclair de Moth"), ("ß", "ß"), ("a\u00a0b\u200e", "A b"), ("#Top", "")],
)
def test_normalize(link, title):
    assert normalize(link) == title


def test_only_the_last_bracket_after_a_space_is_a_qualifier():
    assert split_qualifier("Moth (Two) (film)") == ("Moth (Two)", "film")
    assert split_qualifier("Moth(s)") == ("Moth(s)", "")
    assert split_qualifier("(Untitled)") == ("(Untitled)", "")
