"""Match films and books to their articles, reading as few pages in as few rounds as will do."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from recnav.datasets.wikipedia.candidates import Candidate, Rank, candidates, judge
from recnav.datasets.wikipedia.library import Entry, Library
from recnav.datasets.wikipedia.pages import Name
from recnav.datasets.wikipedia.spellings import RULES, WHOLE_RULES, Spelling, Work, spellings
from recnav.errors import InputError

logger = logging.getLogger(__name__)

# A round can cost a pass over a dump's index, so a batch aims a little beyond what is missing.
_MARGIN = 1.1
_SMALLEST_BATCH = 200
# Of two equally good pages, a catalogue means the one with this many times more prose.
_BETTER_KNOWN = 3


class Match(NamedTuple):
    """A work's article and the rule that found it, or no article and the reason."""

    work: Work
    entry: Entry | None
    rule: str
    detail: str = ""
    rank: Rank | None = None


def match_all(
    works: Sequence[Work], library: Library, tolerance: int, overrides: Mapping[str, str]
) -> list[Match]:
    """Match every work. An article that several claim goes to the best, then most rated."""
    fixed = _overridden(works, library, overrides)
    matches = _best_matches([work for work in works if work.item not in fixed], library, tolerance)
    by_rank = sorted(matches, key=lambda match: (match.rank or (), -match.work.ratings))
    found = fixed | {match.work.item: match for match in map(_one_each(fixed), by_rank)}
    return [found[work.item] for work in works]


def match_first(
    works: Sequence[Work], library: Library, overrides: Mapping[str, str], size: int
) -> list[Match]:
    """Match books in their order, up to the one that brings the articles to `size`."""
    fixed = _overridden(works, library, overrides)
    claim = _one_each(fixed)
    matches: list[Match] = []
    found = 0
    while found < size and len(matches) < len(works):
        works_per_article = (len(matches) + 1) / (found + 1)
        count = max(ceil((size - found) * works_per_article * _MARGIN), _SMALLEST_BATCH)
        batch = works[len(matches) : len(matches) + count]
        for match in _best_matches(batch, library, tolerance=0):
            matches.append(fixed.get(match.work.item) or claim(match))
            found += matches[-1].entry is not None
            if found == size:
                break
        logger.info("%d of the first %d works have an article", found, len(matches))
    return matches


def _best_matches(works: Sequence[Work], library: Library, tolerance: int) -> Iterator[Match]:
    """Read each work's most promising page, then all others that could be as good.

    Loose spellings are looked up only where the first page fails, as the API pays for each name.
    """
    namesakes: dict[Name, list[str]] = {}

    def look_up(spelled: list[list[Spelling]]) -> list[list[Candidate]]:
        if names := {name for each in spelled for _, name in each}.difference(namesakes):
            namesakes.update(library.source.namesakes(names))
        pairs = zip(works, spelled, strict=True)
        return [candidates(work, each, namesakes, tolerance) for work, each in pairs]

    spelled = [spellings(work) for work in works]
    hopes = look_up([[one for one in each if one.rule in WHOLE_RULES] for each in spelled])
    library.load(hope[0].title for hope in hopes if hope)
    for position, (work, hope) in enumerate(zip(works, hopes, strict=True)):
        if hope and isinstance(rank := _verdict(work, hope[0], library, tolerance), Rank):
            hope[1:] = [candidate for candidate in hope[1:] if candidate.rank <= rank]
            spelled[position] = []
    hopes = [wider or hope for hope, wider in zip(hopes, look_up(spelled), strict=True)]
    library.load(candidate.title for hope in hopes for candidate in hope)
    for work, each, hope in zip(works, spelled, hopes, strict=True):
        if hope:
            yield _choose(work, hope, library, tolerance)
        elif others := sorted({title for _, name in each for title in namesakes.get(name, [])}):
            yield Match(work, None, "only namesakes", "; ".join(others))
        else:
            yield Match(work, None, "no page")


def _verdict(work: Work, candidate: Candidate, library: Library, tolerance: int) -> Rank | str:
    entry = library[candidate.title]
    return judge(work, candidate, entry, tolerance) if entry else "leads to no page"


def _choose(work: Work, hope: Iterable[Candidate], library: Library, tolerance: int) -> Match:
    verdicts = {each.title: _verdict(work, each, library, tolerance) for each in hope}
    ranks = [verdict for verdict in verdicts.values() if isinstance(verdict, Rank)]
    if not ranks:
        reasons = "; ".join(f"{title}: {reason}" for title, reason in verdicts.items())
        return Match(work, None, "rejected", reasons)
    rank = min(ranks)
    best = {
        entry.title: (title, entry)
        for title, verdict in verdicts.items()
        if verdict == rank and (entry := library[title])
    }
    (title, entry), *rivals = sorted(best.values(), key=lambda each: -len(each[1].prose))
    if rivals and len(entry.prose) < _BETTER_KNOWN * len(rivals[0][1].prose):
        return Match(work, None, "ambiguous", "; ".join(best))
    notes = [f"redirected from {title}"] if title != entry.title else []
    notes += [f"far longer than {rival.title}" for _, rival in rivals]
    if work.kind == "film" and entry.subject.year != work.year:
        notes.append(f"a film of {entry.subject.year}")
    return Match(work, entry, RULES[rank.rule], "; ".join(notes), rank)


def _one_each(fixed: Mapping[str, Match]) -> Callable[[Match], Match]:
    """A filter that lets only the first claim to each article pass."""
    owners = {match.entry.title: item for item, match in fixed.items() if match.entry}

    def claim(match: Match) -> Match:
        if match.entry is None:
            return match
        owner = owners.setdefault(match.entry.title, match.work.item)
        if owner == match.work.item:
            return match
        return Match(match.work, None, "taken", f"{match.entry.title}: went to item {owner}")

    return claim


def _overridden(
    works: Sequence[Work], library: Library, overrides: Mapping[str, str]
) -> dict[str, Match]:
    library.load(filter(None, overrides.values()))
    matches = {}
    for work in works:
        if (title := overrides.get(work.item)) is not None:
            entry = library[title] if title else None
            if title and (entry is None or entry.subject.topic == "disambiguation"):
                fault = "a disambiguation page" if entry else "no page of this Wikipedia"
                raise InputError(f"The override of item {work.item} names {title!r}: {fault}")
            matches[work.item] = Match(work, entry, "override")
    return matches
