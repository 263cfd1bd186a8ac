"""One title, written another way: numbers as digits, words or numerals, and variant words."""

import re
from collections.abc import Iterator

_SMALL = (
    "Zero One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen Fourteen Fifteen "
    "Sixteen Seventeen Eighteen Nineteen"
)
_TENS = "Twenty Thirty Forty Fifty Sixty Seventy Eighty Ninety"
_ROMAN = "I II III IV V VI VII VIII IX X XI XII XIII"
_ORDINALS = (
    "First=1st Second=2nd Third=3rd Fourth=4th Fifth=5th Sixth=6th Seventh=7th Eighth=8th "
    "Ninth=9th Tenth=10th Eleventh=11th Twelfth=12th Thirteenth=13th Twentieth=20th"
)
_VARIANTS = (
    "Doctor=Dr. Mister=Mr. Monsieur=Mr. Saint=St. Versus=vs. Volume=Vol. Brothers=Bros. "
    "Color=Colour Colors=Colours Honor=Honour Neighbor=Neighbour Neighbors=Neighbours "
    "Favorite=Favourite Harbor=Harbour Armor=Armour Gray=Grey Theater=Theatre Center=Centre "
    "Traveler=Traveller Medieval=Mediaeval 1/2=½ 1/3=⅓"
)


def number_in_words(number: int) -> str:
    """A number below a billion, as a title would spell it.

    >>> number_in_words(101), number_in_words(20_048)
    ('One Hundred and One', 'Twenty Thousand and Forty-Eight')
    """
    for unit, name in (10**6, "Million"), (1000, "Thousand"), (100, "Hundred"):
        if number >= unit:
            count, rest = divmod(number, unit)
            tail = f"{' and' if rest < 100 else ''} {number_in_words(rest)}" if rest else ""
            return f"{number_in_words(count)} {name}{tail}"
    if number < 20:
        return _SMALL.split()[number]
    tens, rest = divmod(number, 10)
    return _TENS.split()[tens - 2] + (f"-{number_in_words(rest)}" if rest else "")


def _swaps() -> dict[str, list[str]]:
    """For each word in lower case and without a full stop, what may stand in its place."""
    pairs = [pair.split("=") for pair in f"{_ORDINALS} {_VARIANTS}".split()]
    swaps: dict[str, list[str]] = {"et": ["and"], "&": ["+"], "+": ["and"]}
    for one, other in pairs:
        swaps.setdefault(other.lower().rstrip("."), []).append(one)
        swaps.setdefault(one.lower(), []).append(other)
    return swaps | {number_in_words(number).lower(): [str(number)] for number in range(1, 100)}


_SWAPS = _swaps()
_WORD = re.compile(r"\$?\d+(?:,\d{3})+|\d/\d|\$?\w+(?:-\w+)?\.?|[&+]")
_AMOUNT = re.compile(r"(\$?)([1-9]\d{0,2}(?:,\d{3}){0,2}|[1-9]\d{3})")
_SEQUEL_FORMS = {
    form.lower(): (str(number), roman, number_in_words(number))
    for number, roman in enumerate(_ROMAN.split(), start=1)
    for form in (str(number), roman, number_in_words(number))
}
# A sequel's number ends the title or comes before the subtitle.
_SEQUEL = re.compile(
    rf"(?<=\S),? ((?:part|vol\.?|volume) )?({'|'.join(_SEQUEL_FORMS)})(?=$|:| - )", re.IGNORECASE
)


def respellings(title: str) -> Iterator[str]:
    """The title with one number or word written another way.

    >>> list(respellings("Dr. Moth and 12 Candles"))
    ['Doctor Moth and 12 Candles', 'Dr. Moth and Twelve Candles']
    >>> "Moth Part III" in respellings("Moth 3")
    True
    """
    if sequel := _SEQUEL.search(title):
        for part in dict.fromkeys([sequel[1] or "", "", "Part "]):
            for form in _SEQUEL_FORMS[sequel[2].lower()]:
                yield f"{title[: sequel.start()]} {part}{form}{title[sequel.end() :]}"
    for word in _WORD.finditer(title):
        for other in _other_words(word[0].rstrip(".").lower()):
            yield f"{title[: word.start()]}{other}{title[word.end() :]}"


def _other_words(word: str) -> list[str]:
    if amount := _AMOUNT.fullmatch(word):
        words = number_in_words(int(amount[2].replace(",", ""))) + (" Dollar" if amount[1] else "")
        return [words, f"The {words[4:]}"] if words.startswith("One ") else [words]
    return _SWAPS.get(word, [])
