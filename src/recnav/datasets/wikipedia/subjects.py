"""What an article is about: a film of some year, a book by some author, or something else."""

import re
from typing import Literal, NamedTuple

from recnav.datasets.wikipedia.genres import book_genres
from recnav.datasets.wikipedia.wikitext import Article

Topic = Literal["film", "book", "disambiguation", "other"]


class Subject(NamedTuple):
    """The facts that decide a match, and those that a catalogue takes from the article."""

    topic: Topic
    year: int | None = None
    """Of the first release or publication."""
    other_years: frozenset[int] = frozenset()
    """Those that the article also gives for a film's release."""
    authors: str = ""
    genres: tuple[str, ...] = ()


_INFOBOXES: dict[str, Topic] = {
    **dict.fromkeys(["film", "movie", "films", "hollywood cartoon", "japanese film"], "film"),
    **dict.fromkeys(["book", "novel", "short story", "novella", "play", "poem"], "book"),
    **dict.fromkeys(["graphic novel", "doctor who book", "asterix"], "book"),
}
# Television films and animated ones share their infobox with series, so the text must tell.
_UNDECIDED = re.compile(r"television(?! (?:episode|season))|animanga|$")
_FILM = r"film|movie|mini-?series|documentary|motion picture|television special"
_BOOK = (
    r"novel|novella|book|memoir|autobiography|biography|play|poem|essay|anthology|"
    r"short story|(?:story|poetry) collection|"
    r"collection of(?: [\w-]+){0,3} (?:stories|essays|poems)"
)
_OTHER = (
    r"series|franchise|trilogy|character|album|soundtrack|song|band|game|sitcom|episode|list|"
    r"director|actor|actress|producer|writer|author|novelist|critic|festival|studio|company|"
    r"genre|award|publisher|magazine"
)
# The last noun of "is a 1997 documentary film series" says what the subject is.
_NOUN = rf"(?:(?P<film>{_FILM})|(?P<book>{_BOOK})|(?P<other>{_OTHER}))\b"
_VERB = re.compile(r"\b(?:is|was) (?:an?|the) ")
_DEFINITION = re.compile(
    rf"{_VERB.pattern}(?P<traits>(?:(?!(?:of|in|on|by|for|from|about|who|that) )\S+ ){{0,12}}?)"
    rf"(?:{_NOUN} ?)+"
)
_YEAR = re.compile(r"\b(?:1[0-9]|20)\d\d\b")
_FILM_CATEGORY = re.compile(r"(\d{4}) (?:[\w -]+ )?(?:films|television specials)")
_BOOK_CATEGORY = re.compile(
    r"(\d{4}) (?:[\w' -]+ )?(?:novels|books|plays|poems|short stories|collections|anthologies)"
)
_AUTHOR_CATEGORY = re.compile(r"(?:Novels|Novellas|Books|Works|Plays|.* collections) by (.+)")
_PUBLISHED = re.compile(rf"\bpublished\b[^.]*?({_YEAR.pattern})")
_SENTENCE_END = re.compile(r"(?<=[a-z\d]{3})\. |\n")
_RELEASE_FIELDS = ("released", "release date", "release", "first aired")
_PUBLICATION_FIELDS = ("pub date", "published", "release date", "publication date", "premiere")
_AUTHOR_FIELDS = ("author", "authors", "writer", "writers", "editor", "editors", "illustrator")
_LEAD_LENGTH = 600


def describe(article: Article) -> Subject:
    """Judge by the first infobox, else by the opening sentence, else by the categories.

    So a novel's page stays a novel's, though it also covers the film and is in its categories.
    """
    if article.disambiguation:
        return Subject("disambiguation")
    lead = article.prose[:_LEAD_LENGTH]
    verb = _VERB.search(lead)
    definition = _DEFINITION.match(lead, verb.start()) if verb else None
    sentence = _SENTENCE_END.split(lead[definition.start() :])[0] if definition else ""
    stated = _years(definition["traits"]) if definition else []
    topic = _topic(article, definition)
    if topic == "film":
        released = _years(*(article.fields.get(name, "") for name in _RELEASE_FIELDS))
        filed = _category_years(article, _FILM_CATEGORY)
        years = [*stated[-1:], *filed, *released]
        return Subject(topic, next(iter(years), None), frozenset(years))
    if topic == "book":
        published = _years(*(article.fields.get(name, "") for name in _PUBLICATION_FIELDS))
        filed = _category_years(article, _BOOK_CATEGORY)
        years = [*published, *filed, *stated, *_years(*_PUBLISHED.findall(lead)[:1])]
        authors = [article.fields.get(name, "") for name in _AUTHOR_FIELDS]
        authors += [by[1] for by in map(_AUTHOR_CATEGORY.fullmatch, article.categories) if by]
        authors.append(sentence.partition(" by ")[2])
        genre = article.fields.get("genre") or article.fields.get("genres", "")
        genres = tuple(book_genres(genre, article.categories, definition[0] if definition else ""))
        return Subject(topic, next(iter(years), None), authors="\n".join(authors), genres=genres)
    return Subject(topic)


def _topic(article: Article, definition: re.Match[str] | None) -> Topic:
    noun = definition.lastgroup if definition else None
    if article.infobox in _INFOBOXES:
        # Pages on a series borrow the infobox of a single work.
        plural = definition and re.search(r" (?:series|franchise|trilogy) ?$", definition[0])
        return "other" if plural else _INFOBOXES[article.infobox]
    if not _UNDECIDED.match(article.infobox or ""):
        return "other"
    if noun == "film" or (noun is None and _category_years(article, _FILM_CATEGORY)):
        return "film"
    if noun == "book" or (noun is None and _category_years(article, _BOOK_CATEGORY)):
        return "book"
    return "other"


def _years(*texts: str) -> list[int]:
    return sorted(int(year) for text in texts for year in _YEAR.findall(text))


def _category_years(article: Article, pattern: re.Pattern[str]) -> list[int]:
    return sorted(int(found[1]) for found in map(pattern.fullmatch, article.categories) if found)
