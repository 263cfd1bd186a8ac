"""The settings of an audit."""

from typing import Annotated, Any, TypeVar

from pydantic import Field, ValidationError

from recnav.errors import InputError
from recnav.settings.base import Count, Section
from recnav.settings.design import DesignSettings
from recnav.settings.inputs import InputSettings
from recnav.settings.measures import (
    ClusterSettings,
    EccentricitySettings,
    IntervalSettings,
    Missions,
    WalkSettings,
)

Checked = TypeVar("Checked", bound=Section)


class AuditSettings(InputSettings):
    """How lists are read, measured and walked."""

    entries: list[Annotated[str, Field(coerce_numbers_to_str=True)]] = []
    """The items that visitors arrive on. Click depths count from the nearest."""
    missions: Missions = DesignSettings.model_fields["missions"].default
    """The simulated visitors of each scenario."""
    walk: WalkSettings = WalkSettings(recognize_targets=True)
    """How the simulated visitors behave."""
    growth_up_to: Count = 20
    """The page follows reachability up to this length of list, or to the audited one if longer."""
    optimal_up_to: Count = 50_000
    """With more items, `optimal` knowledge is left out of the scenarios about clusters, in which
    each mission can search the whole network."""
    clusters: ClusterSettings = ClusterSettings()
    """The sizes of the clusters made of one year and one set of genres."""
    named_clusters: ClusterSettings = ClusterSettings(smallest=2, largest=1000)
    """The sizes of the clusters that a column names."""
    eccentricity: EccentricitySettings = EccentricitySettings()
    """When eccentricities come from a sample."""
    intervals: IntervalSettings = IntervalSettings()
    """The intervals around success."""


def checked(model: type[Checked], options: dict[str, Any]) -> Checked:
    """The settings from the options that are not None. A bad one is an error that names it."""
    try:
        return model(**{key: value for key, value in options.items() if value is not None})
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise InputError("; ".join(faults)) from None
