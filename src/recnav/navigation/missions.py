"""What the walkers are sent to find."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from recnav.compute.sparse import exactly
from recnav.networks.network import Links


@dataclass(frozen=True, eq=False)
class Missions:
    """The missions of one scenario. Each has a start and goals to meet in turn.

    A goal is a set of items. It is met by landing on any member or, with `find_all`, on each
    member but the start.
    """

    starts: np.ndarray
    goals: np.ndarray
    """One row a mission, of rows of `members`."""
    members: Links
    find_all: bool

    @classmethod
    def of(
        cls, starts: Sequence[int], goals: Sequence[Sequence[Sequence[int]]], find_all: bool = False
    ) -> Self:
        """From each mission's start and its goals' members. A goal is stored once."""
        numbers: dict[tuple[int, ...], int] = {}
        rows = [[numbers.setdefault(tuple(goal), len(numbers)) for goal in row] for row in goals]
        members = Links(
            exactly(np.cumsum([0, *map(len, numbers)]), np.int64),
            np.array([member for goal in numbers for member in goal], dtype=np.uint32),
        )
        return cls(exactly(starts, np.int32), exactly(rows, np.int32), members, find_all)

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
