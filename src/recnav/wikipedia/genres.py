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
# Only "1970s fantasy novels" and the like name a genre; "Novels set in wartime" names a topic.
_GENRE_CATEGORY = re.compile(
    r"(?!.* (?:about|set|by|of|in|on|for|adapted|based|with|from) )(?!.*(?:award|winning))"
    r".*\b(?:novels|novellas|books|fiction|literature|collections|anthologies|stories|plays|"
    r"poems|memoirs|\w*biographies|bildungsromans)"
)


def book_genres(stated: str, categories: Iterable[str]) -> list[str]:
    """The genres that an infobox states or, if it says no more than "novel", the categories.

    >>> book_genres("Hard science fiction, satire", ["British horror novels"])
    ['Humor', 'Science Fiction']
    >>> book_genres("Novel", ["British horror novels", "Novels about crime"])
    ['Horror']
    """
    from_infobox = _named_in(stated.lower())
    names = filter(_GENRE_CATEGORY.fullmatch, map(str.lower, categories))
    from_categories = frozenset().union(*map(_named_in, names))
    for found in from_infobox, from_categories:
        if specific := found.difference(_GENERAL):
            return sorted(specific)
    return [genre for genre in _GENERAL if genre in (from_infobox or from_categories)][:1]


@lru_cache(maxsize=1 << 14)
def _named_in(text: str) -> frozenset[str]:
    found = set()
    for genre, signal in _VOCABULARY.items():
        text, count = signal.subn("|", text)
        if count:
            found.add(genre)
    return frozenset(found)
