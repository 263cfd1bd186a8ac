"""Invented films and books. Each belongs to a taste and, within it, to one maker's circle."""

import random
import tomllib
from dataclasses import dataclass
from pathlib import Path

from recnav.datasets.wikipedia.titles import fold
from recnav.settings.catalogs import Kind

WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))

_CIRCLES_PER_TASTE = 7
_WORKS_PER_CIRCLE = (5, 14)
_WITHOUT_ARTICLE = 0.08
_NAMESAKES = 0.07
_FOREIGN = 0.04
# Namesakes are told apart by their year, so they must lie further apart than its tolerance.
_NAMESAKE_GAP = 4


@dataclass(frozen=True)
class Circle:
    """The works of one director or author, who returns to the same people, place and words."""

    taste: int
    maker: str
    people: list[str]
    place: str
    words: dict[str, list[str]]


@dataclass(frozen=True)
class Invention:
    """A film or a book."""

    kind: Kind
    title: str
    year: int
    genres: list[str]
    circle: Circle
    has_article: bool
    original_title: str | None


def invent_works(rng: random.Random) -> list[Invention]:
    """Several hundred films, then as many books."""
    surnames = _invent_names(rng)
    works: list[Invention] = []
    by_title: dict[str, list[Invention]] = {}
    kinds: tuple[Kind, ...] = ("film", "book")
    for kind in kinds:
        for taste in list(range(len(WORDS["tastes"]))) * _CIRCLES_PER_TASTE:
            circle = _invent_circle(rng, taste, surnames.pop())
            goal = len(works) + rng.randint(*_WORKS_PER_CIRCLE)
            while len(works) < goal:
                borrows = bool(works) and rng.random() < _NAMESAKES
                title = rng.choice(works).title if borrows else _invent_title(rng, circle)
                work = _invent_work(rng, kind, title, circle)
                namesakes = by_title.setdefault(fold(title.removeprefix("The ")), [])
                if all(borrows and _can_share_title(work, other) for other in namesakes):
                    namesakes.append(work)
                    works.append(work)
    return works


def _invent_names(rng: random.Random) -> list[str]:
    starts, ends = WORDS["first_syllables"].split(), WORDS["last_syllables"].split()
    return rng.sample([start + end for start in starts for end in ends], len(starts) * len(ends))


def _invent_circle(rng: random.Random, taste: int, surname: str) -> Circle:
    place, *families = _invent_names(rng)[:5]
    maker, *people = (
        f"{rng.choice(WORDS['given_names'].split())} {family}" for family in [surname, *families]
    )
    words = {}
    for field in "thing", "scene", "role":
        common = WORDS["tastes"][taste][f"{field}s"].split()
        foreign = rng.choice(WORDS["tastes"])[f"{field}s"].split()
        words[field] = common + 2 * rng.sample(common, 3) + 2 * rng.sample(foreign, 2)
    return Circle(taste, maker, people, place, words)


def _invent_title(rng: random.Random, circle: Circle) -> str:
    thing, scene, role = (rng.choice(words).title() for words in circle.words.values())
    adjective = rng.choice(WORDS["adjectives"].split())
    return rng.choice(
        [
            f"The {adjective} {thing}",
            f"The {adjective} {role}",
            f"{adjective} {scene}",
            f"The {role} of {circle.place}",
            f"The {role}'s {thing}",
            f"A {thing} in the {scene}",
            f"{thing} & {scene}",
            f"{circle.place}: The {adjective} {scene}",
            f"Return to the {scene} {rng.choice(['II', 'III'])}",
        ]
    )


def _invent_work(rng: random.Random, kind: Kind, title: str, circle: Circle) -> Invention:
    taste = WORDS["tastes"][circle.taste]
    main, *others = taste[f"{kind}_genres"]
    genres = [main, *rng.choices([[], others[:1], others[1:]], [4, 4, 1])[0]]
    year = min(taste["year"] + round(rng.gauss(0, rng.choice([1.5, 1.5, 6]))), 2000)
    original = None
    if kind == "film" and rng.random() < _FOREIGN:
        original = f"{rng.choice(WORDS['foreign'].split())} {rng.choice(circle.people)}"
    return Invention(kind, title, year, genres, circle, rng.random() > _WITHOUT_ARTICLE, original)


def _can_share_title(work: Invention, other: Invention) -> bool:
    apart = abs(work.year - other.year) >= _NAMESAKE_GAP and work.circle is not other.circle
    return apart and work.title == other.title
