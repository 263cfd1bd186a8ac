"""The invented works' Wikipedia: articles, disambiguation pages and redirects."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence

from recnav.datasets.sample.works import WORDS, Invention
from recnav.datasets.wikipedia.pages import Page

_MOVED = 0.06
_LINKED = 0.3

_FILM = """\
{{{{Short description|{year} film}}}}
{{{{Infobox film
| name = {title}
| caption = ''{title}'''s poster
| director = [[{maker}]]
| released = {{{{Film date|{year}|5|1}}}}
}}}}
'''''{title}''''' is a {year} {genre} film directed by [[{maker}]].\
"""
_BOOK = """\
{{{{Infobox book
| name = {title}
| author = [[{maker}]]
| genre = {genres}
| pub_date = May {year}
}}}}
'''''{title}''''' is a {year} novel by [[{maker}]].\
"""
_BODY = """\
<ref>{{{{cite news |title=Notices |work=The {place} Courier |year={year}}}}}</ref> \
It is set in {{{{nowrap|[[{place}]]}}}}.

== Plot ==
[[File:{place}.jpg|thumb|A view of [[{place}]]]]
{plot}

== References ==
{{{{Reflist}}}}

[[Category:{year} {plural}]]
[[Category:{genre} {plural}]]
"""


def article_titles(works: Sequence[Invention], rng: random.Random) -> list[str | None]:
    """The title of each work's article, qualified as far as its namesakes make necessary."""
    kinds = defaultdict(list)
    for work in works:
        if work.has_article:
            kinds[work.title].append(work.kind)
    titles: list[str | None] = []
    for work in works:
        noun = "film" if work.kind == "film" else "novel"
        which = work.year if work.kind == "film" else work.circle.maker.split()[-1]
        if not work.has_article:
            titles.append(None)
        elif kinds[work.title].count(work.kind) > 1:
            titles.append(f"{work.title} ({which} {noun})")
        elif len(kinds[work.title]) > 1:
            titles.append(f"{work.title} ({noun})")
        elif work.original_title:
            titles.append(f"{work.original_title} ({work.year} film)")
        elif rng.random() < _MOVED:
            titles.append(f"{work.title}, or {work.circle.people[0]}")
        else:
            titles.append(work.title)
    return titles


def write_pages(
    works: Sequence[Invention], titles: Sequence[str | None], rng: random.Random
) -> list[Page]:
    """All pages, in no particular order, as in a real dump."""
    texts: dict[str, str] = {}
    redirects: dict[str, str] = {}
    namesakes = defaultdict(list)
    for work, title in zip(works, titles, strict=True):
        if title:
            texts[title] = _article(work, rng)
            if title.startswith(f"{work.title} ("):
                namesakes[work.title].append(title)
            elif title.startswith(f"{work.title}, or "):
                redirects[work.title] = title
    for name, meanings in namesakes.items():
        listed = "".join(f"* [[{meaning}]]\n" for meaning in meanings)
        texts[name] = f"'''{name}''' may refer to:\n{listed}{{{{disambiguation}}}}"
    texts |= {title: f"#REDIRECT [[{target}]]" for title, target in redirects.items()}
    order = rng.sample(list(texts), len(texts))
    return [
        Page(title, revision, texts[title], redirects.get(title))
        for revision, title in enumerate(order, start=1001)
    ]


def _article(work: Invention, rng: random.Random) -> str:
    circle = work.circle
    hero, rival = rng.sample(circle.people, 2)
    names = {"hero": hero.split()[0], "rival": rival, "place": circle.place}
    # Titles hint at the plot.
    words = {
        field: choices + 3 * [word for word in choices if word.title() in work.title][:1]
        for field, choices in circle.words.items()
    }

    def fill(field: re.Match[str]) -> str:
        word = names.get(field[1]) or rng.choice(words[field[1]])
        return f"[[{word}]]" if field[1] != "hero" and rng.random() < _LINKED else word

    sentences = WORDS["sentences"]
    chosen = sorted(rng.sample(range(len(sentences)), rng.randint(5, len(sentences))))
    plot = re.sub(r"\{(\w+)\}", fill, " ".join(sentences[number] for number in chosen))
    return ((_FILM if work.kind == "film" else _BOOK) + _BODY).format(
        title=work.title,
        year=work.year,
        maker=circle.maker,
        place=circle.place,
        genre=work.genres[0].lower(),
        genres=", ".join(f"[[{genre}]]" for genre in work.genres),
        plural="films" if work.kind == "film" else "novels",
        plot=plot,
    )
