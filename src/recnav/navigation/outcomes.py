"""What came of the walks."""

from typing import NamedTuple

import numpy as np

from recnav.navigation.missions import Missions


class Run(NamedTuple):
    """One pass over a scenario's missions."""

    scenario: str
    walker: str
    knowledge: str


class Outcomes(NamedTuple):
    """Each mission's number of targets and of finds, and the steps of all finds end to end."""

    wanted: np.ndarray
    found: np.ndarray
    steps: np.ndarray

    @property
    def shares(self) -> np.ndarray:
        """The share of each mission's targets that were found."""
        return self.found / self.wanted

    def success_within(self, steps: int) -> float:
        """The mean share of a mission's targets that were found in so many steps."""
        worth = np.repeat(1 / self.wanted, self.found)
        return round(float(worth[self.steps <= steps].sum() / len(self.wanted)), 6)


def outcomes_of(finds: np.ndarray, missions: Missions) -> Outcomes:
    """From the walker's table of finds."""
    made = finds > 0
    return Outcomes(missions.wanted, made.sum(axis=1), finds[made])
