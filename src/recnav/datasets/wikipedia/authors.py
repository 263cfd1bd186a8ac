"""Authors' names, as catalogues and articles spell them."""

import re
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from recnav.datasets.wikipedia.titles import fold

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_BRACKETS = re.compile(r"\(.*?\)")
_TITLES = re.compile(
    r"\b(?:jr|sr|ii|iii|iv|dr|sir|lord|lady|saint|st|ph\.? ?d|et al)\b|\bm\.d\.$", re.I
)
_CREDITS = re.compile(r"[\n,;]| and | with | & ")
# Long names are transliterated in many ways: Dostoevsky, Dostoyevsky.
_LONG_NAME = 7
_LIKENESS = 0.85


class Author(NamedTuple):
    """A surname as written, and the folded initials of the other names."""

    surname: str
    initials: str


@lru_cache(maxsize=1 << 17)
def parse_author(name: str) -> Author:
    """Take the last word for the surname, but for titles and suffixes.

    >>> parse_author("Émile K., Dr. Wren Jr.")
    Author(surname='Wren', initials='ek')
    """
    *given, surname = _WORD.findall(_TITLES.sub(" ", _BRACKETS.sub("", name))) or [""]
    return Author(surname, "".join(fold(word)[:1] for word in given))


def is_credited(author: Author, credits: str) -> bool:
    """Whether the credits hold the surname, with no given names that contradict the author's.

    >>> [is_credited(parse_author("Ann LeGrand"), c) for c in ("A. Le Grand", "Bo Legrand")]
    [True, False]
    """
    surname = fold(author.surname)
    for credit in _CREDITS.split(credits):
        words = [fold(word.removesuffix("'s")) for word in _WORD.findall(_TITLES.sub(" ", credit))]
        for end, word in enumerate(words):
            joined = end > 0 and words[end - 1] + word == surname
            if joined or _alike(word, surname):
                given = words[max(end - 3, 0) : end]
                initials = {name[:1] for name in given}
                if not (initials and author.initials) or initials.intersection(author.initials):
                    return True
            elif len(surname) > 3 and word.endswith(surname) and word[0] in author.initials[1:]:
                return True  # the catalogue has "Le Grand", the article "LeGrand"
    return False


def _alike(word: str, surname: str) -> bool:
    if min(len(word), len(surname)) < _LONG_NAME or word[0] != surname[0]:
        return word == surname != ""
    return word == surname or SequenceMatcher(None, word, surname).ratio() >= _LIKENESS
