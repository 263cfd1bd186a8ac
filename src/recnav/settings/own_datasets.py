"""A user's own ratings, texts, embeddings or finished lists as a dataset of a study."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from recnav.settings.base import Section
from recnav.settings.inputs import ItemsFormat, TableFormat

# The key of each file, and the table of the catalogue that is made from it.
TABLE_OF = {"ratings": "ratings", "texts": "articles", "embeddings": "embeddings", "lists": "lists"}


class OwnFile(TableFormat):
    """A file, and what cannot be found from it. Its path alone will do."""

    path: str
    """Absolute, or relative to the folder that the study runs in."""

    @model_validator(mode="before")
    @classmethod
    def _accept_a_path(cls, value: Any) -> Any:
        return {"path": value} if isinstance(value, str) else value

    @field_validator("path")
    @classmethod
    def _expand_home(cls, path: str) -> str:
        return str(Path(path).expanduser())


class OwnItems(OwnFile, ItemsFormat):
    """A table of titles, years, genres and clusters."""


class OwnMatrix(OwnFile):
    """A table, or an `.npy`, `.npz` or `.mtx` file."""

    ids: str | None = None
    """The path of a list of the ids of a matrix's rows, in order."""


class OwnLists(OwnMatrix):
    """A table of links or lists, or a matrix of similarities."""

    kind: Literal["links", "undirected", "wide", "similarities", "distances"] | None = None
    """What the file holds. Unless set, its column names and values say."""


class OwnDataset(Section):
    """Any of four kinds of data about one set of items. Every id seen in a file is an item."""

    label: str | None = Field(default=None, min_length=1)
    """The name in figures."""
    ratings: OwnFile | None = None
    """Rows of user, item and rating, or of orders or views. For `cf` and `mf`."""
    texts: OwnFile | None = None
    """Rows of item and text. For `cb` and `lsa`."""
    embeddings: OwnMatrix | None = None
    """A vector for each item. For the algorithm `embeddings`."""
    lists: OwnLists | None = None
    """Finished lists. For the algorithm `lists`."""
    items: OwnItems | None = None
    """Titles, years, genres and clusters."""

    @model_validator(mode="after")
    def _require_data(self) -> Self:
        if not self.data:
            raise ValueError(f"give at least one of {', '.join(TABLE_OF)}")
        return self

    @property
    def data(self) -> dict[str, OwnFile]:
        """The files besides the items, by the table that each becomes."""
        return {table: file for key, table in TABLE_OF.items() if (file := getattr(self, key))}

    def paths(self) -> list[str]:
        """Every file that is read."""
        files = [*self.data.values(), self.items]
        paths = [getattr(file, key, None) for file in files for key in ("path", "ids")]
        return list(dict.fromkeys(filter(None, paths)))
