"""Where the raw data comes from."""

from recnav.settings.base import Section


class SourceSettings(Section):
    """The top-level keys about downloads and Wikipedia."""
