"""What a user can say about a table whose form is ambiguous."""

from typing import Literal

from recnav.settings.base import Section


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
