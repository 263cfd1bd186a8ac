"""The numbers behind the reachability measures and the simulations."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from recnav.settings.base import Count, Section

MISSIONS, POOL = 1200, 50
Pool = Annotated[int, Field(ge=1, le=1000)]
Missions = Annotated[int, Field(ge=1, le=100_000)]
Steps = Annotated[int, Field(ge=1, le=10_000)]


class EccentricitySettings(Section):
    """Exact eccentricities take time that grows with the square of the core's size."""

    exact_up_to: Count = 100_000
    """Eccentricities are all computed while that is no more work than for a core of this many items
    with 10 links each and a depth of 16."""
    sample: Count = 1024
    """Past that, how many items get theirs computed: at most 64 in a core over 128 clicks deep."""


class ClusterSettings(Section):
    """Which groups of items with one year and one set of genres count as clusters."""

    smallest: Annotated[int, Field(ge=2)] = 3
    """The fewest members."""
    largest: Count = 30
    """The most members."""

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        if self.largest < self.smallest:
            raise ValueError("`largest` is less than `smallest`")
        return self


class WalkSettings(Section):
    """How the walker behaves."""

    steps: Steps = 50
    """The steps that the walker may spend on one goal."""
    recognize_targets: bool = False
    """Whether the walker clicks any target that it sees, whatever its score."""


class IntervalSettings(Section):
    """The intervals around success."""

    confidence: Annotated[float, Field(gt=0, lt=1)] = 0.95
    """The intervals' confidence level."""
    resamples: Annotated[int, Field(ge=100, le=10_000)] = 1000
    """The bootstrap's resamples."""


class HoldoutSettings(Section):
    """Which events are set aside to measure accuracy on. `users` or `time` alone will do."""

    by: Literal["users", "time"] = "users"
    """Whether to hold out all events of some users, or the latest events of all."""
    share: Annotated[float, Field(gt=0, lt=1)] = 0.2
    """The share of the users, or of the events, that is held out."""

    @model_validator(mode="before")
    @classmethod
    def _accept_a_word(cls, value: Any) -> Any:
        return {"by": value} if isinstance(value, str) else {} if value is True else value
