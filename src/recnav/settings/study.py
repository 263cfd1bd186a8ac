"""The whole configuration of a study."""

from recnav.settings.base import Name
from recnav.settings.catalogs import CatalogSettings
from recnav.settings.sources import SourceSettings


class Settings(SourceSettings, CatalogSettings):
    """A recnav study."""

    study: Name = "sample"
    """The folder under results/."""
    seed: int = 0
    """Seeds every random choice."""
