"""The settings of a repair."""

from typing import Annotated

from pydantic import Field

from recnav.settings.audit import AuditSettings
from recnav.settings.base import Count
from recnav.settings.design import DesignSettings
from recnav.settings.methods import RewiringOptions


class RepairSettings(AuditSettings, RewiringOptions):
    """How lists are repaired, and then audited before and after."""

    fewest_swaps: bool = False
    """Whether only to connect the lists."""
    pin: Annotated[int, Field(ge=0)] = 0
    """How many of each list's first links stay as they are."""
    within: str | None = None
    """A column of the items' table. Links then join only items that have the same value in it."""
    fill: Annotated[int, Field(ge=1, le=1000)] | None = None
    """The length to which shorter lists are filled."""
    pool: Count = DesignSettings.model_fields["pool"].default
    """How many of each item's most similar items are considered."""
