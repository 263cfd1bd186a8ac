"""The ways in which Wikipedia may spell a work's title."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from recnav.settings.catalogs import Kind
from recnav.wikipedia.authors import parse_author
from recnav.wikipedia.pages import Name
from recnav.wikipedia.titles import fold

ARTICLES = (
    "the|a|an|le|la|les|l'|un|une|el|los|las|una|il|lo|i|gli|der|die|das|ein|eine|o|os|as|"
    "de|het|een|den|det|en|ett"
)
# From the surest to the loosest. The first three keep the whole of a title.
RULES = ("title", "alternative", "numerals", "article", "part")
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


class Spelling(NamedTuple):
    """A name to look up, and the rule that gave it."""

    rule: str
    name: Name


_ENGLISH_ARTICLE = re.compile(r"(?:the|an?) (?=\S)", re.IGNORECASE)
_FOREIGN_ARTICLE = re.compile(r"(?:(?:le|la|les|el|los|las|il|der|die|das) |l')(?=\S)", re.I)
_SUBTITLE = re.compile(r"\s*:\s+|\s+[-–—]+\s+|[,;:]? or,? (?=[A-Z])(?<![a-z] or )|; ")
_OWNER = re.compile(
    r"(?:[A-Z][\w.]* ){1,3}[A-Z]\w+(?:'s|(?<=s)') (?=\S)|Disney's |.+ [Pp]resents:? "
)
_NUMBERS = [
    (str(value), word, roman)
    for value, (word, roman) in enumerate(
        zip(
            "One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen".split(),  # noqa: SIM905
            "I II III IV V VI VII VIII IX X XI XII XIII".split(),  # noqa: SIM905
            strict=True,
        ),
        start=1,
    )
]
_FORMS = {form.lower(): forms for forms in _NUMBERS for form in forms}
_NUMBER = re.compile(
    rf"(?<![\w'/.-])(?P<part>(?:part|vol\.?|volume) )?(?P<number>{'|'.join(_FORMS)})"
    r"(?![\w'/-]|[.,]\d)",
    re.IGNORECASE,
)
_FRACTIONS = {" 1/2": "½", " 1/3": "⅓"}
_ONLY_A_NUMBER = re.compile(r"(?:part|vol\.?|volume|book|episode|chapter) \w+|the movie", re.I)


def spellings(work: Work) -> list[Spelling]:
    """Each name that is worth a look, once, from the surest to the loosest.

    >>> film = Work("1", "film", "The Moth 2: Salt", 1999)
    >>> [spelling.name.text for spelling in spellings(film) if spelling.rule != "numerals"]
    ['The Moth 2: Salt', 'Moth 2: Salt', 'The Moth 2', 'Salt']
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
    for rule, vary in ("numerals", _renumbered), ("article", _other_article), ("part", _parts):
        for title in titles:
            for text in vary(title):
                yield rule, text


def _renumbered(title: str) -> Iterator[str]:
    for written, sign in _FRACTIONS.items():
        if written in title:
            yield title.replace(written, sign)
    for found in _NUMBER.finditer(title):
        before, after = title[: found.start()], title[found.end() :]
        # A sequel's number ends the title or comes before the subtitle.
        sequel = bool(before) and (bool(found["part"]) or after[:1] in ("", ":"))
        digits, word, roman = _FORMS[found["number"].lower()]
        if sequel:
            for part in dict.fromkeys([found["part"] or "", "", "Part "]):
                yield from (f"{before}{part}{form}{after}" for form in (digits, roman))
            yield f"{before}{found['part'] or ''}{word}{after}"
        elif found["number"].upper() != roman:
            yield from (f"{before}{found['part'] or ''}{form}{after}" for form in (digits, word))


def _other_article(title: str) -> Iterator[str]:
    if article := _ENGLISH_ARTICLE.match(title) or _FOREIGN_ARTICLE.match(title):
        yield title[article.end() :]
    else:
        yield f"The {title}"


def _parts(title: str) -> Iterator[str]:
    """The title without its subtitle, its series or the name of whoever presents it."""
    parts = []
    for cut in reversed(list(_SUBTITLE.finditer(title))):
        head, tail = title[: cut.start()], title[cut.end() :]
        parts += [head, *([] if _ONLY_A_NUMBER.fullmatch(tail) else [tail])]
    if owner := _OWNER.match(title):
        parts.append(title[owner.end() :])
    yield from parts


def _likely_qualifiers(work: Work) -> tuple[str, ...]:
    if work.kind == "book":
        surname = parse_author(work.author).surname
        surname = surname.title() if surname.isupper() or surname.islower() else surname
        return (f"{surname} novel", "novel", "book") if surname else ("novel", "book")
    if work.year is None:
        return ("film",)
    years = (work.year, work.year - 1, work.year + 1)
    return (*(f"{year} film" for year in years), f"{work.year} American film", "film")
