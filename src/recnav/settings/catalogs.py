"""The known datasets, and how their catalogues are filtered."""

from recnav.settings.base import Name, Section


class CatalogSettings(Section):
    """The top-level keys about datasets."""

    datasets: list[Name] = ["sample-films", "sample-books"]  # noqa: RUF012
    """The catalogues to study."""

    def has_articles(self, dataset: str) -> bool:
        """Whether the dataset's items are matched to Wikipedia articles."""
        return dataset != "movielens-all"
