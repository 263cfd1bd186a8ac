"""The one page type, and what every way of getting pages offers."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Page:
    """One revision of a page of the main namespace."""

    title: str
    revision: int
    wikitext: str
    redirect: str | None = None


@dataclass(frozen=True, slots=True)
class Name:
    """A spelling of an item's title, and the qualifiers that its article is likely to carry."""

    text: str
    qualifiers: tuple[str, ...] = ()


class PageSource(Protocol):
    """A Wikipedia to read from: a dump, the API or an archive of pages."""

    def namesakes(self, names: Collection[Name]) -> dict[Name, list[str]]:
        """The sorted titles that fold like each name, whatever their qualifier in brackets."""

    def articles(self, titles: Collection[str]) -> dict[str, Page]:
        """The page that each title leads to, through any redirects. Dead ends are left out."""
