"""Wikipedia's titles: their normal form, their qualifier, and a loose form for comparing them."""

import re
import unicodedata

_QUALIFIED = re.compile(r"(.+) \(([^()]+)\)$")
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")
_OTHER_NAMESPACE = re.compile(
    r"(?:Talk|Special|Media|(?:User|Wikipedia|File|Image|MediaWiki|Template|Help|Category|Portal"
    r"|Book|Draft|TimedText|Module|Event|MOS)(?: talk)?):\S"
)
# Letters that Unicode does not decompose.
_SPELLED_OUT = {
    "&": "and", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i",
    "ħ": "h",
}  # fmt: skip


def normalize(title: str) -> str:
    """The title of the page that a link leads to, as Wikipedia writes it.

    >>> normalize(" the_red  Moth#Plot")
    'The red Moth'
    """
    title = title.partition("#")[0]
    if not title.isascii():
        title = _DIRECTION_MARKS.sub("", unicodedata.normalize("NFC", title))
    title = " ".join(title.replace("_", " ").split()).removeprefix(":").lstrip()
    first = title[:1].upper()
    return first + title[1:] if len(first) == 1 else title  # ß stays, it does not become SS


def is_article(title: str) -> bool:
    """Whether a normalised title lies in the main namespace of English Wikipedia.

    >>> is_article("Moth 2: Salt"), is_article("Draft:Day")
    (True, False)
    """
    return not _OTHER_NAMESPACE.match(title)


def split_qualifier(title: str) -> tuple[str, str]:
    """The title without its trailing bracket, and what the bracket holds, or "".

    >>> split_qualifier("Moth (1997 film)"), split_qualifier("(500) Moths")
    (('Moth', '1997 film'), ('(500) Moths', ''))
    """
    match = _QUALIFIED.match(title)
    return (match[1], match[2]) if match else (title, "")


def fold(text: str) -> str:
    """The text without case, accents, ligatures, punctuation and spaces, and with `&` as `and`.

    A text of punctuation alone loses only its spaces.

    >>> fold("Salt & Æther: Café 8½"), fold("$ ?"), fold("Война и мир")
    ('saltandaethercafe812', '$?', 'воинаимир')
    """
    return text.translate(_FOLDED) or "".join(text.split())


def fold_character(code: int) -> str:
    """What one character adds to a folded text."""
    return _FOLDED[code]


def folded_forms(title: str) -> set[str]:
    """A title is a namesake of every name that folds to one of these.

    >>> sorted(folded_forms("Moth (film)"))
    ['moth', 'mothfilm']
    """
    return {fold(text) for text in {title, split_qualifier(title)[0]}}


class _FoldedCharacters(dict[int, str]):
    """A table for `str.translate` that fills as characters are met."""

    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", chr(code)).casefold())
        self[code] = "".join(
            _SPELLED_OUT.get(part, part if _counts(part) else "") for part in parts
        )
        return self[code]


def _counts(character: str) -> bool:
    # Accents and apostrophe-like letters go. The marks of other scripts are vowels, and stay.
    is_accent = "\u02b0" <= character <= "\u036f"
    return not is_accent and unicodedata.category(character)[0] in "LNM"


_FOLDED = _FoldedCharacters()
