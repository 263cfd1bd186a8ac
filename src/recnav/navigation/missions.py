"""What the walkers are sent to find."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from recnav._kernels.sparse import as_contiguous, whole_numbers
from recnav.errors import InputError
from recnav.network import Links


@dataclass(frozen=True, eq=False)
class Missions:
    """The missions of one scenario. Each has a start and goals to meet in turn.

    A goal is a set of items. It is met by landing on any member or, with `find_all`, on each
    member but the start. A scenario returns these, made by `Missions.of`.

    Attributes
    ----------
    starts : numpy.ndarray
        The position of each mission's first page.
    find_all : bool
        Whether a goal needs all its other members. Each mission then has one goal.

    Examples
    --------
    Two missions: from item 0 to item 1, and from item 2 to item 0 or 3.

    >>> Missions.of(starts=[0, 2], goals=[[[1]], [[0, 3]]]).wanted
    array([1, 1])
    """

    starts: np.ndarray
    goals: np.ndarray
    """One row per mission, of rows of `members`."""
    members: Links
    find_all: bool

    @classmethod
    def of(
        cls, starts: Sequence[int], goals: Sequence[Sequence[Sequence[int]]], find_all: bool = False
    ) -> Self:
        """From each mission's start and its goals' members. A goal is stored once."""
        numbers: dict[tuple[int, ...], int] = {}
        try:
            rows = [
                [numbers.setdefault(tuple(goal), len(numbers)) for goal in row] for row in goals
            ]
            table = as_contiguous(rows, np.int32)
        except (TypeError, ValueError):
            raise InputError(
                "Each mission needs equally many goals, each a list of items."
            ) from None
        members = whole_numbers([member for goal in numbers for member in goal], "Goals")
        offsets = as_contiguous(np.cumsum([0, *map(len, numbers)]), np.int64)
        links = Links(offsets, members.view(np.uint32))
        return cls(whole_numbers(starts, "Starts"), table, links, bool(find_all))

    def check(self, size: int) -> None:
        """Refuse what would make the walker count wrongly on a network of this size."""
        starts, goals, (offsets, members) = self.starts, self.goals, self.members
        sizes = np.diff(offsets)
        if goals.size == 0 or goals.ndim != 2 or goals.min() < 0 or goals.max() >= len(sizes):
            raise InputError("There is no mission or no goal.")
        if starts.shape != goals.shape[:1]:
            raise InputError(f"There are {starts.size} starts for {len(goals)} missions.")
        if starts.min() < 0 or max(starts.max(), members.max(initial=0)) >= size:
            raise InputError(f"A mission has a position outside 0 to {size - 1}.")
        memberships = np.sort(np.repeat(np.arange(len(sizes)), sizes) * size + members)
        if sizes.min() == 0 or (np.diff(memberships) == 0).any():
            raise InputError("A goal is empty or holds an item twice.")
        if self.find_all:
            holds_start = np.isin(goals[:, 0].astype(np.int64) * size + starts, memberships)
            if goals.shape[1] > 1 or sizes.min() < 2 or not holds_start.all():
                raise InputError("find_all needs one goal that holds the start and other items.")

    @property
    def wanted(self) -> np.ndarray:
        """How many finds complete each mission."""
        if not self.find_all:
            return np.full(len(self.starts), self.goals.shape[1])
        return (np.diff(self.members.offsets)[self.goals] - 1).sum(axis=1)

    def members_of(self, goal: int) -> np.ndarray:
        """The items of one goal."""
        return self.members.targets[self.members.offsets[goal] : self.members.offsets[goal + 1]]

    def goal_means(self, items: int) -> sparse.csr_array:
        """A goals x items matrix that averages over each goal's members."""
        sizes = np.diff(self.members.offsets)
        parts = np.repeat(1 / sizes, sizes), self.members.targets, self.members.offsets
        return sparse.csr_array(parts, shape=(len(sizes), items))
