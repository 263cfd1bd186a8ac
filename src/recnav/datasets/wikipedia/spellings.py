"""The ways in which Wikipedia may spell a work's title."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from recnav.datasets.wikipedia.authors import parse_author
from recnav.datasets.wikipedia.pages import Name
from recnav.datasets.wikipedia.respellings import respellings
from recnav.datasets.wikipedia.titles import fold
from recnav.settings.catalogs import Kind

ARTICLES = (
    "the|a|an|le|la|les|l'|un|une|el|los|las|una|il|lo|i|gli|der|die|das|ein|eine|o|os|as|"
    "de|het|een|den|det|en|ett"
)
# From the surest to the loosest. The first three keep the whole of a title.
RULES = ("title", "alternative", "spelling", "article", "part", "longer")
WHOLE_RULES = RULES[:3]


class Work(NamedTuple):
    """A film or book, as its catalogue describes it."""

    item: str
    kind: Kind
    title: str
    year: int | None = None
    aliases: tuple[str, ...] = ()
    author: str = ""
    series: str = ""
    ratings: int = 0


class Spelling(NamedTuple):
    """A name to look up, and the rule that gave it."""

    rule: str
    name: Name


_ENGLISH_ARTICLE = re.compile(r"(?:the|an?) (?=\S)", re.IGNORECASE)
_FOREIGN_ARTICLE = re.compile(r"(?:(?:le|la|les|el|los|las|il|der|die|das) |l')(?=\S)", re.I)
_INNER_ARTICLE = re.compile(r"(\b(?:of|and|in|to|from|on) |[:,] )(the )?(?=\w)", re.IGNORECASE)
_SUBTITLE = re.compile(r"\s*:\s+|\s+[-–—]+\s+|[,;:] or,? (?=[A-Z])|; ")
_OWNER = re.compile(
    r"(?!(?:The|An?|My|Some|One|No) )(?:(?:[A-Z][\w.]* (?:and |& )?){1,3}[A-Z]\w+|Disney)"
    r"(?:'s|(?<=s)') (?=\S)"
    r"|.+ [Pp]resents:? "
)
_ONLY_A_NUMBER = re.compile(r"(?:part|vol\.?|volume|book|episode|chapter) \w+|the movie", re.I)
_SEQUEL_NUMBER = re.compile(r"(?:,? (?:Part|Episode|Vol\.|Volume))? (?:\d+|[IVX]+)(?=: )")
_SEQUELS = ("2", "II", "3", "III")


def spellings(work: Work) -> list[Spelling]:
    """Each name that is worth a look, once, from the surest to the loosest.

    >>> film = Work("1", "film", "The Moth: Salt", 1999)
    >>> [spelling.name.text for spelling in spellings(film) if spelling.rule != "longer"]
    ['The Moth: Salt', 'Moth: Salt', 'The Moth: the Salt', 'The Moth', 'Salt']
    """
    qualifiers = _likely_qualifiers(work)
    found: dict[str, Spelling] = {}
    for rule, text in variants(work):
        if key := fold(text):
            found.setdefault(key, Spelling(rule, Name(text, qualifiers)))
    return list(found.values())


def without_article(title: str) -> str:
    """The title without a leading The, A or An."""
    article = _ENGLISH_ARTICLE.match(title)
    return title[article.end() :] if article else title


def variants(work: Work) -> Iterator[tuple[str, str]]:
    """Each rule with each text that it gives, repeats and all."""
    titles = [work.title, *work.aliases]
    yield "title", work.title
    for alias in work.aliases:
        yield "alternative", alias
        yield "alternative", f"{work.title} ({alias})"  # the brackets may be part of the title
    for title in titles:
        yield from (("spelling", text) for text in respellings(title))
    for title in titles:
        yield from (("article", text) for text in _other_articles(title, work.kind))
    for title in titles:
        for part in _parts(title):
            yield "part", part
            if work.kind == "film":
                yield from (("part", text) for text in respellings(part))
    if work.kind == "film":
        yield from (("longer", text) for text in _longer(work.title, work.aliases))


def _other_articles(title: str, kind: Kind) -> Iterator[str]:
    if article := _ENGLISH_ARTICLE.match(title) or _FOREIGN_ARTICLE.match(title):
        yield title[article.end() :]
    else:
        yield f"The {title}"
        yield f"An {title}" if title[:1] in "AEIOU" else f"A {title}"
    # Book-Crossing has its titles from the covers, and too many of them to guess this widely.
    if kind == "film":
        for gap in _INNER_ARTICLE.finditer(title):
            yield f"{title[: gap.end(1)]}{'' if gap[2] else 'the '}{title[gap.end() :]}"


def _parts(title: str) -> Iterator[str]:
    """The title without its subtitle, its series, its number in that, or whoever presents it."""
    if number := _SEQUEL_NUMBER.search(title):
        yield title[: number.start()] + title[number.end() :]
    for cut in reversed(list(_SUBTITLE.finditer(title))):
        yield title[: cut.start()]
        if not _ONLY_A_NUMBER.fullmatch(tail := title[cut.end() :]):
            yield tail
    if owner := _OWNER.match(title):
        yield title[owner.end() :]


def _longer(title: str, aliases: tuple[str, ...]) -> Iterator[str]:
    """What a short title of a film most often leaves out."""
    series, colon, subtitle = title.partition(": ")
    if not colon:
        yield from (f"{title}: {more}" for more in ("The Movie", *aliases))
        yield from (f"{alias}: {title}" for alias in aliases)
    elif not _SEQUEL_NUMBER.search(title):
        yield from (f"{series} {number}: {subtitle}" for number in _SEQUELS)


def _likely_qualifiers(work: Work) -> tuple[str, ...]:
    if work.kind == "book":
        surname = parse_author(work.author).surname
        surname = surname.title() if surname.isupper() or surname.islower() else surname
        return (f"{surname} novel", "novel", "book") if surname else ("novel", "book")
    if work.year is None:
        return ("film",)
    years = (work.year, work.year - 1, work.year + 1)
    return (*(f"{year} film" for year in years), f"{work.year} American film", "film")
