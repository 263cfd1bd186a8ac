import pytest

from recnav.datasets.wikipedia import library, matching
from recnav.datasets.wikipedia.library import Library
from recnav.datasets.wikipedia.matching import match_all, match_first
from recnav.datasets.wikipedia.pages import Page
from recnav.datasets.wikipedia.spellings import Work
from recnav.datasets.wikipedia.titles import fold, folded_forms
from recnav.errors import InputError

LIST = "Moth may refer to several things. {{disambiguation}}"


class Wikipedia:
    """Pages in memory. A text that starts with > redirects."""

    def __init__(self, texts):
        self.texts = texts
        self.rounds = []

    def namesakes(self, names):
        return {n: sorted(t for t in self.texts if fold(n.text) in folded_forms(t)) for n in names}

    def articles(self, titles):
        self.rounds.append(list(titles))
        ends = {t: self.texts[t][1:] if self.texts.get(t, " ")[0] == ">" else t for t in titles}
        return {t: Page(end, 1, self.texts[end]) for t, end in ends.items() if end in self.texts}


def film(year, more=""):
    return f"{{{{Infobox film|released={{{{Film date|{year}}}}}}}}} A story. {more}"


def book(author):
    return f"{{{{Infobox book|author={author}}}}} A story."


def outcome(match):
    return match.entry and match.entry.title, match.rule


def match_one(work, texts):
    return outcome(match_all([work], Library(Wikipedia(texts)), 1, {})[0])


@pytest.mark.parametrize(
    ("title", "article", "rule"),
    [
        ("Moth", "Moth (1997 American film)", "title"),
        ("Cafe Salt & Ash!", "Café Salt and Ash", "title"),
        ("Moth", "Le Papillon (film)", "alternative"),
        ("Moth", "Moth (Le Papillon)", "alternative"),
        ("Moth 2", "Moth Part II", "spelling"),
        ("21 Moths", "Twenty-One Moths", "spelling"),
        ("The Sixth Moth", "The 6th Moth", "spelling"),
        ("Doctor Moth", "Dr. Moth", "spelling"),
        ("The Moth", "Moth (film)", "article"),
        ("Night of Moth", "Night of the Moth", "article"),
        ("Moth: The Salt Years", "Moth", "part"),
        ("Moth Wars: Episode V - Salt", "Salt (1997 film)", "part"),
        ("Ann Lee's Moth", "Moth", "part"),
        ("Ann and Bo's Moth", "Moth", "part"),
        ("Moth", "Le Papillon: Moth", "longer"),
        ("Moth: Salt", "Moth II: Salt", "longer"),
    ],
)
def test_each_rule_finds_its_film(title, article, rule):
    work = Work("1", "film", title, 1997, ("Le Papillon",))
    assert match_one(work, {article: film(1997), "Ash": film(1997)}) == (article, rule)


@pytest.mark.parametrize(
    ("title", "texts", "expected"),
    [
        ("Moth", {"Moth": film(1998)}, ("Moth", "title")),
        ("Moth", {"Moth": film(1999)}, (None, "rejected")),
        ("Moth", {"Moth": LIST}, (None, "rejected")),
        ("Moth", {"Moth": book("Ann Lee") + "[[Category:1997 films]]"}, (None, "rejected")),
        ("Moth", {"Moth": "{{Infobox film}}"}, (None, "rejected")),
        ("Moth", {"Moth": ">Gone"}, (None, "rejected")),
        ("Moth", {"Moth (song)": film(1997)}, (None, "only namesakes")),
        ("Moth", {"Moth (film)": ">Ash", "Ash": film(1997)}, ("Ash", "title")),
        ("Moth", {"Moth (film)": film(1996), "Moth": film(1997)}, ("Moth", "title")),
        ("Moth", {"Moth!": film(1997), "Moth": film(1997)}, ("Moth", "title")),
        ("Moth: The Return", {"Moth": film(1996)}, (None, "rejected")),
        ("The Moth", {"Moth": film(1996)}, (None, "rejected")),
        ("A Moth's Life", {"Life": film(1997)}, (None, "no page")),
        (
            "Moth",
            {"Moth (1997 Hindi film)": film(1997), "Moth (1997 Tamil film)": film(1997)},
            (None, "ambiguous"),
        ),
        (
            "Moth",
            {
                "Moth (1997 Hindi film)": film(1997),
                "Moth (1997 Tamil film)": film(1997, "Ash " * 9),
            },
            ("Moth (1997 Tamil film)", "title"),
        ),
        (
            "Moth",
            {
                "Moth": ">Moth (1997 TV film)",
                "Moth (1997 TV film)": film(1997),
                "Moth (1997 theatrical film)": film(1997),
            },
            ("Moth (1997 theatrical film)", "title"),
        ),
    ],
)
def test_a_film_gets_the_right_page_or_none(title, texts, expected):
    assert match_one(Work("1", "film", title, 1997), texts) == expected


@pytest.mark.parametrize(
    ("author", "article", "text", "accepted"),
    [
        ("ANN LEE", "Moth (Lee novel)", book("[[Ann Lee]]"), True),
        ("Ann Lee", "Moth (Wren novel)", book("Ann Lee"), False),
        ("Ann Lee", "Moth (Salt Wars novel)", book("Ann Lee"), True),
        ("Ann Lee", "Moth", book("Bo Lee"), False),
        ("Ann Lee", "Moth", book("Ann Leeson"), False),
        ("Ann Lee", "Moth", book("Bo Wren<br>A. B. Lee"), True),
        ("Ann Lee", "Moth", "Moth is a 1990 novel by Ann Lee.", True),
        ("Ann Lee", "Moth", "Moth is a 1990 film by Ann Lee.", False),
        ("Ann Lee", "Moth", "{{Infobox writer}} Ann Lee is a writer.", False),
        ("Ann Le Grand", "Moth", book("Ann LeGrand"), True),
        ("Emile Wren Jr.", "Moth", book("Émile Wren"), True),
        ("Ivan Mothoevsky", "Moth", book("Ivan Mothoyevsky"), True),
        ("", "Moth", book("Ann Lee"), False),
    ],
)
def test_a_book_must_be_by_its_author(author, article, text, accepted):
    work = Work("1", "book", "Moth", author=author, series="Salt Wars, 2")
    assert match_one(work, {article: text})[0] == (article if accepted else None)


def test_hopeless_and_needless_pages_are_not_read():
    others = ["Moth", "Moth (film)", "Moth (1950 film)", "Moth (album)", "The Moth"]
    wikipedia = Wikipedia({"Moth (1997 film)": film(1997)} | dict.fromkeys(others, LIST))
    match_all([Work("1", "film", "Moth", 1997)], Library(wikipedia), 1, {})
    assert wikipedia.rounds == [["Moth (1997 film)"]]


def test_an_article_goes_to_the_best_match_and_then_the_most_rated():
    facts = [(1996, 9), (1997, 1), (1997, 2)]
    works = [Work(str(n), "film", "Moth", y, ratings=r) for n, (y, r) in enumerate(facts)]
    matches = match_all(works, Library(Wikipedia({"Moth": film(1997)})), 1, {})
    assert [match.rule for match in matches] == ["taken", "taken", "title"]


def test_overrides_set_drop_and_reserve_articles():
    works = [Work(title, "film", title, 1997) for title in ("Moth", "Ash", "Salt")]
    pages = Library(Wikipedia({"Moth": film(1997), "Ash": film(1997), "Moths": LIST}))
    matches = match_all(works, pages, 1, {"Salt": "Moth", "Ash": ""})
    assert list(map(outcome, matches)) == [
        (None, "taken"),
        (None, "override"),
        ("Moth", "override"),
    ]
    for title, fault in ("Gone", "no page"), ("Moths", "disambiguation"):
        with pytest.raises(InputError, match=f"item Salt.*{fault}"):
            match_all(works, pages, 1, {"Salt": title})


@pytest.mark.parametrize("batch", [1, 7, 1000])
def test_the_sample_of_books_does_not_depend_on_the_batch_size(monkeypatch, batch):
    monkeypatch.setattr(matching, "_SMALLEST_BATCH", batch)
    # Two works to a title, and an article for every third title.
    works = [Work(str(n), "book", f"Moth x{n // 2}", author="Ann Lee") for n in range(120)]
    wikipedia = Wikipedia({f"Moth x{n}": book("Ann Lee") for n in range(0, 60, 3)})
    matches = match_first(works, Library(wikipedia), {}, 5)
    assert [match.work.item for match in matches if match.entry] == ["0", "6", "12", "18", "24"]
    assert len(matches) == 25
    assert matches[1].rule == "taken"
    assert batch == 1000 or sum(map(len, wikipedia.rounds)) < 10


def test_several_processes_parse_alike(monkeypatch):
    monkeypatch.setattr(library, "_WORTH_A_PROCESS", 1)
    texts = {f"Moth {year}": film(year) for year in range(1900, 2000)}
    one, two = Library(Wikipedia(texts), 1), Library(Wikipedia(texts), 2)
    for pages in one, two:
        pages.load(texts)
    assert [one[title] for title in texts] == [two[title] for title in texts]
