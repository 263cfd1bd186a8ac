"""The kinds of walker. Each is a function that sets the one walker's habits."""

from typing import NamedTuple


class Habits(NamedTuple):
    """The chances, at each step, of doing something other than the best click."""

    stray: float = 0.0
    """The chance of clicking any unvisited link."""
    teleport: float = 0.0
    """The chance of using the search box."""
    results: int = 0
    """How many random items a search offers. The walker takes the one that scores best."""


def greedy() -> Habits:
    """Always click the best link: the paper's walker."""
    return Habits()


def stochastic(stray: float) -> Habits:
    """Sometimes click a random link (the epsilon-greedy model of Helic et al., 2013)."""
    return Habits(stray=float(stray))


def teleport(teleport: float, results: int) -> Habits:
    """Sometimes leave the links and jump through a search."""
    return Habits(teleport=float(teleport), results=results)
