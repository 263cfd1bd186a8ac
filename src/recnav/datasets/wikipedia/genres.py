"""A small standard vocabulary for the genres of books."""

import re
import tomllib
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

_VOCABULARY = {
    genre: re.compile(rf"\b(?:{'|'.join(signals)})\b", re.MULTILINE)
    for genre, signals in tomllib.loads(
        Path(__file__).with_name("genres.toml").read_text("utf-8")
    ).items()
}
GENRES = tuple(_VOCABULARY)
_GENERAL = ("Non-fiction", "Fiction")
# "Fantasy novels set in wartime" names a genre before the preposition, and a topic after it.
_TOPIC = re.compile(r" (?:about|set|by|of|in|on|for|adapted|based|with|from) .*")
_KIND_OF_WRITING = re.compile(
    r"(?:novels|novellas|books|fiction|literature|collections|anthologies|stories|plays|poems|"
    r"poetry|memoirs|biographies|bildungsromans)$"
)


def book_genres(stated: str, categories: Iterable[str], definition: str = "") -> list[str]:
    """The genres in the infobox, else the categories, else the words that define the book.

    A source that says no more than "novel" or "non-fiction" counts only if all are as vague.

    >>> book_genres("Hard science fiction, satire", ["British horror novels"])
    ['Humor', 'Science Fiction']
    >>> book_genres("Novel", ["British horror novels", "Novels about crime"])
    ['Horror']
    """
    heads = (_TOPIC.sub("", category.lower()) for category in categories)
    filed = frozenset().union(*map(_named_in, filter(_KIND_OF_WRITING.search, heads)))
    sources = [_named_in(stated.lower()), filed, _named_in(definition.lower())]
    for found in sources:
        if specific := found.difference(_GENERAL):
            return sorted(specific)
    return [genre for found in sources for genre in _GENERAL if genre in found][:1]


@lru_cache(maxsize=1 << 14)
def _named_in(text: str) -> frozenset[str]:
    found = set()
    for genre, signal in _VOCABULARY.items():
        text, count = signal.subn("|", text)
        if count:
            found.add(genre)
    return frozenset(found)
