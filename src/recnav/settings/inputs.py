"""How a user's lists and items are read."""

from typing import Literal

from recnav.settings.base import Count, Section
from recnav.settings.table_format import TableFormat

Kind = Literal["links", "wide", "embeddings", "similarities", "ratings"]

DEFAULT_TOP = 10


class ItemsFormat(TableFormat):
    """How to read a table of items."""

    cluster: str | None = None
    """The column that names each item's cluster, if it is not called `cluster`."""
    weight: str | None = None
    """The column that says how much each item matters, if it has no known name."""


class InputSettings(Section):
    """What the commands that take a user's lists share."""

    kind: Kind | None = None
    """What the input holds. Unless set, its column names and values say."""
    top: Count | None = None
    """Cut each list to this length. Unless set, finished lists stay whole, and others get 10."""
    format: TableFormat = TableFormat()
    """How to read the lists' table."""
    items_format: ItemsFormat = ItemsFormat()
    """How to read the items' table."""
    seed: int = 0
    """Seeds every random choice."""
