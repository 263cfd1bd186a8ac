"""What no floor and no guarantee may override."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from recnav._kernels.compiling import helper, kernel, signed
from recnav.network import Links, Network

MOST_ONE_WAY_RULES = 63
_UNLISTED = np.uint64(1 << MOST_ONE_WAY_RULES)


class Bans(NamedTuple):
    """A link is banned if it is one of the pairs, or if its two ends share a bit."""

    as_source: NDArray[np.uint64]
    as_target: NDArray[np.uint64]
    pairs: Links
    """Each list is sorted."""

    @classmethod
    def of(cls, one_way: list[tuple[NDArray[np.bool_], NDArray[np.bool_]]], pairs: Network) -> Self:
        """From the masks of each rule's sources and targets, and single links."""
        bits = np.zeros((2, pairs.size), np.uint64)
        for number, masks in enumerate(one_way):
            bits |= np.array(masks, np.uint64) << np.uint64(number)
        return cls(bits[0], bits[1], pairs.sorted_by_target().links)


@dataclass(frozen=True, eq=False)
class Rules:
    """Which links must stay, and which may not exist."""

    pinned: int
    """How many of each list's first links stay as they are."""
    excluded: NDArray[np.bool_]
    """The items that nothing may link to."""
    groups: NDArray[np.int32]
    """An item may link only to items with the same number. Numbers run from 0."""
    pins: Network | None = None
    """Further links that stay."""
    banned: Bans | None = None
    unlisted: NDArray[np.bool_] | bool = False
    """The items that keep their links in, but gain none."""
    beat_pins: bool = False
    """Whether even a pinned link goes if it breaks a rule."""
    gateways: NDArray[np.bool_] | None = None
    """Excluded pages that may link to any group."""

    @classmethod
    def none(cls, size: int) -> Self:
        """Rules that allow everything."""
        return cls(0, np.zeros(size, dtype=bool), np.zeros(size, dtype=np.int32))

    @property
    def closed(self) -> NDArray[np.bool_]:
        """The items that gain no link, and so need not be reached."""
        return self.excluded | self.unlisted

    @property
    def forbid_any(self) -> bool:
        """Whether there is a link that may not be added."""
        return bool(self.closed.any() or self.groups.any() or self.banned)

    @cached_property
    def bans(self) -> Bans:
        """On new links, for kernels."""
        bans = self.banned or Bans.of([], Network.from_slots(np.full((len(self.groups), 1), -1)))
        return Bans(
            bans.as_source | _UNLISTED, bans.as_target | self.closed * _UNLISTED, bans.pairs
        )

    def allow(self, sources: NDArray[np.int32], targets: NDArray[np.int32]) -> NDArray[np.bool_]:
        """The mask of the links that may exist."""
        allowed = self.groups[sources] == self.groups[targets]
        if self.gateways is not None:
            allowed |= self.gateways[sources]
        allowed &= ~self.excluded[targets]
        if self.banned:
            _strike_banned(self.banned, sources.astype(np.int32), targets.astype(np.int32), allowed)
        return allowed

    def allow_new(
        self, sources: NDArray[np.int32], targets: NDArray[np.int32]
    ) -> NDArray[np.bool_]:
        """The mask of the links that may be added."""
        return self.allow(sources, targets) & ~self.closed[targets]

    def pinned_in(self, lists: Network) -> NDArray[np.bool_]:
        """The mask of the links that stay."""
        pinned = lists.ranks <= self.pinned
        if self.pins:
            pinned |= self.pins.find(lists.sources, lists.targets) >= 0
        return pinned & self.allow(lists.sources, lists.targets) if self.beat_pins else pinned


@helper
def is_banned(bans: Bans, source: int, target: int) -> bool:
    """Whether one link is banned."""
    offsets, targets = bans.pairs
    low, high = offsets[source], offsets[source + 1]
    while low < high:
        middle = (low + high) // 2
        if targets[middle] == target:
            return True
        low, high = (middle + 1, high) if targets[middle] < target else (low, middle)
    return (bans.as_source[source] & bans.as_target[target]) != 0


@kernel
def _strike_banned(
    bans: Bans, sources: NDArray[np.int32], targets: NDArray[np.int32], allowed: NDArray[np.bool_]
) -> None:
    for link, source in enumerate(sources):
        allowed[link] &= not is_banned(bans, signed(source), signed(targets[link]))
