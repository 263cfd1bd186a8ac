"""How a user's lists and items are read."""

from typing import Any, Literal

from recnav.settings.base import Count, Section

Kind = Literal["links", "wide", "embeddings", "similarities", "ratings"]

DEFAULT_TOP = 10


class TableFormat(Section):
    """How to read a table. What is left out is found from the file."""

    header: bool | None = None
    """Whether the first row names the columns. Unless set, it does if it holds known names."""
    columns: str | None = None
    """What the columns hold: all in order (`user,item,rating`), or by name (`source=SKU A`)."""
    separator: str | None = None
    """The character between values, or `tab` or `space`."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark."""
    encoding: str | None = None
    """The text encoding, such as `cp1250`."""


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
    algorithm: Any = None
    """How ratings or embeddings are compared. Unless set, by the cosine of their rows."""
    format: TableFormat = TableFormat()
    """How to read the lists' table."""
    items_format: ItemsFormat = ItemsFormat()
    """How to read the items' table."""
    seed: int = 0
    """Seeds every random choice."""
