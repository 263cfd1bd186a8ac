"""What a study measured of one catalogue and algorithm, and what a claim makes of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from recnav.navigation.outcomes import Outcomes, Run
from recnav.navigation.success import bootstrap
from recnav.settings.figures import PAPER_KNOWLEDGE
from recnav.settings.measures import IntervalSettings
from recnav.study.config.reporting import ClaimSettings

LONGEST_N = 20
WALKER = "greedy"


class UntestedError(Exception):
    """The study lacks what a claim speaks of."""


class Finding(NamedTuple):
    """Our value in words, and whether each thing that the claim asserts is so."""

    ours: str
    checks: list[bool]


class Rules(NamedTuple):
    """How claims are judged."""

    thresholds: ClaimSettings
    intervals: IntervalSettings
    seed: int

    def within(self, share: float, low: float, high: float = 1) -> bool:
        """Whether a share lies in a stated range, give or take the tolerance."""
        return round(max(low - share, share - high), 9) <= self.thresholds.tolerance

    def gain(self, better: "Walked", worse: "Walked") -> tuple[str, bool]:
        """The paired difference in points, and whether its interval lies above 0."""
        gains = better.outcomes.shares - worse.outcomes.shares
        (low,), (high,) = bootstrap(gains[None], self.intervals, self.seed)
        text = f"{100 * gains.mean():+.1f} ({100 * low:.1f} to {100 * high:.1f})"
        return text, round(low, 9) > 0


class Walked(NamedTuple):
    """The missions of one scenario, as walked with one kind of knowledge."""

    knowledge: str
    outcomes: Outcomes

    @property
    def success(self) -> float:
        """The mean share of a mission's targets that were found."""
        return float(self.outcomes.shares.mean())


@dataclass(frozen=True)
class Networks:
    """One catalogue's and algorithm's rows of the tables, and its walks by diversifier and N."""

    name: str
    reachability: pd.DataFrame
    eccentricities: pd.DataFrame
    walks: Mapping[tuple[str, int], Mapping[Run, Outcomes]]

    def over(self, first: int, diversifier: str = "none", last: int = LONGEST_N) -> pd.DataFrame:
        """The rows from one N to another, by N, with the largest SCC's share as `core`."""
        table = self.reachability
        rows = table[(table["diversifier"] == diversifier) & table["n"].between(first, last)]
        if rows.empty:
            lengths = span([first, last])
            raise UntestedError(f"The study has no {diversifier} network with {lengths}.")
        return rows.assign(core=rows["largest_scc"] / rows["items"]).set_index("n")

    def at(self, n: int, diversifier: str = "none") -> pd.Series:
        """One network's row."""
        return self.over(n, diversifier, n).iloc[0]

    def tried(self, scenario: str, n: int, diversifier: str = "none") -> list[Walked]:
        """The walks with each of the paper's kinds of knowledge that was simulated."""
        runs = self.walks.get((diversifier, n), {})
        wanted = (Run(scenario, WALKER, kind) for kind in PAPER_KNOWLEDGE)
        if tried := [Walked(run.knowledge, runs[run]) for run in wanted if run in runs]:
            return tried
        raise UntestedError(
            f"The study has no {scenario} walks on {diversifier} at N = {n}"
            " with the paper's walker and knowledge."
        )

    def best(self, scenario: str, n: int, diversifier: str = "none") -> Walked:
        """The most successful of them."""
        return max(self.tried(scenario, n, diversifier), key=lambda walked: walked.success)


def span(lengths: Iterable[int]) -> str:
    """The range of some N.

    >>> span([8, 9, 20]), span([5, 5])
    ('N = 8–20', 'N = 5')
    """
    low, *_, high = sorted(2 * list(lengths))
    return f"N = {low}" + f"–{high}" * (high > low)


def listed(shares: Mapping[str, float]) -> str:
    """Named shares in percent."""
    return "; ".join(f"{name} {share:.1%}" for name, share in shares.items())
