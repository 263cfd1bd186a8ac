"""Which namesakes of a work are worth reading, and whether a page that was read is the work's."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from recnav.datasets.wikipedia.authors import is_credited, parse_author
from recnav.datasets.wikipedia.library import Entry
from recnav.datasets.wikipedia.pages import Name
from recnav.datasets.wikipedia.spellings import RULES, WHOLE_RULES, Spelling, Work, without_article
from recnav.datasets.wikipedia.titles import fold, split_qualifier


class Rank(NamedTuple):
    """How good a match is. Less is better, field by field."""

    loose: bool
    years_off: int
    rule: int
    respelled: bool
    qualifier: int


class Candidate(NamedTuple):
    """A title, with the best rank that its page can turn out to have."""

    rank: Rank
    title: str


_YEAR = re.compile(r"\b\d{4}\b")
_FILM_QUALIFIER = re.compile(
    r"\b(?:film|movie|documentary|miniseries|serial|special|short|cartoon)$"
)
_TELEVISION = re.compile(r"\b(?:TV|television|miniseries|special)\b")
_IN_ENGLISH = re.compile(r"\b(?:American|US|U\.S\.|British|English-language|theatrical)\b")
_BOOK_QUALIFIER = re.compile(
    r"\b(?:novel|novella|book|memoir|autobiography|biography|collection|anthology|story|stories|"
    r"play|poem|poems|poetry|essay|essays|pamphlet|comics)$"
)
_PROPER_NAME = re.compile(r"\b[^\W\d_a-z][\w'’]+")


def candidates(
    work: Work, spellings: Iterable[Spelling], namesakes: Mapping[Name, list[str]], tolerance: int
) -> list[Candidate]:
    """The namesakes whose qualifier leaves hope, best first."""
    found: dict[str, Rank] = {}
    for rule, name in spellings:
        loose = rule not in WHOLE_RULES
        for title in namesakes.get(name, []):
            base, qualifier = split_qualifier(title)
            if fold(title) == fold(name.text):
                base, qualifier = title, ""
            if work.kind == "film":
                years = _YEAR.findall(qualifier)
                off = abs(int(years[0]) - work.year) if years and work.year else 0
                order = _film_qualifier(qualifier) if off <= tolerance else None
            else:
                # "The Promise" would else cost a read of "Promise", and so for most short titles.
                is_common_word = rule == "article" and " " not in title
                off, order = 0, None if is_common_word else _book_qualifier(work, qualifier)
            if order is not None:
                respelled = base.casefold() != name.text.casefold()
                rank = Rank(loose, off, RULES.index(rule), respelled, order)
                found[title] = min(rank, found.get(title, rank))
    return sorted(Candidate(rank, title) for title, rank in found.items())


def judge(work: Work, candidate: Candidate, entry: Entry, tolerance: int) -> Rank | str:
    """The rank of the match with the article that the candidate led to, or why it is none."""
    subject, rank = entry.subject, candidate.rank
    if subject.topic == "disambiguation":
        return "a disambiguation page"
    if subject.topic != work.kind:
        return f"not a {work.kind}"
    if work.kind == "book":
        credited = is_credited(parse_author(work.author), subject.authors)
        return rank if credited else "not by this author"
    if work.year is None or subject.year is None:
        return "no year to compare"
    off = abs(subject.year - work.year)
    if work.year in subject.other_years:
        off = min(off, tolerance)
    if off > (0 if _is_risky(candidate) else tolerance):
        return f"a film of {subject.year}"
    if rank.qualifier == _film_qualifier(""):  # a bare title may lead to the remake for television
        reached = _film_qualifier(split_qualifier(entry.title)[1])
        rank = rank._replace(qualifier=max(rank.qualifier, reached or 0))
    return rank._replace(years_off=max(off, rank.years_off))


def _is_risky(candidate: Candidate) -> bool:
    """Whether a film of the next year is more likely another film than a misdated one.

    A part of a title is often the title of the series' previous film, and a single word with
    or without its article is the title of many.
    """
    rule = RULES[candidate.rank.rule]
    one_word = " " not in without_article(split_qualifier(candidate.title)[0])
    return rule == "part" or (rule == "article" and one_word)


def _film_qualifier(qualifier: str) -> int | None:
    """`1997 film`, `film`, none, `1997 American film`, other films, those for television."""
    plain = _YEAR.sub("", qualifier).strip()
    if plain == "film":
        return 0 if plain != qualifier else 1
    if not plain:
        return 2
    if not _FILM_QUALIFIER.search(plain):
        return None
    return 5 if _TELEVISION.search(plain) else 3 if _IN_ENGLISH.search(plain) else 4


def _book_qualifier(work: Work, qualifier: str) -> int | None:
    """`Surname novel`, `novel`, `book`, none, other books. Another author's name is hopeless."""
    usual = ("novel", "book", "")
    if qualifier in usual:
        return 1 + usual.index(qualifier)
    known = fold(f"{work.author} {work.series} {work.title}")
    if names := _PROPER_NAME.findall(qualifier):
        return (
            0
            if any(fold(name) in known for name in names if len(name) > 3 or len(names) == 1)
            else None
        )
    return 4 if _BOOK_QUALIFIER.search(qualifier) else None
