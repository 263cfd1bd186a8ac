"""The items that networks are built over, and all that is known of them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from recnav.errors import InputError
from recnav.events import Events
from recnav.ids import as_text, id_array, positions_of
from recnav.network import Network


class ItemTable(NamedTuple):
    """The user's table that the items' descriptions came from."""

    name: str
    """Without its folder, which a shared page should not give away."""
    rows: int
    weight_name: str | None
    notes: tuple[str, ...]
    column: Callable[[str], pd.Series]
    """Gives any of its columns as text, with '' where an item has no value."""
    is_listed: NDArray[np.bool_]
    """By item, whether the table has a row for it."""


@dataclass(frozen=True, eq=False, repr=False)
class Catalog:
    """Items, and whatever is known of their ratings, texts, embeddings and lists.

    `make_catalog` and `load_dataset` make one. Items are sorted by their ids as text, so no result
    depends on the order of an input's rows. Positions refer to that order.

    Attributes
    ----------
    ids : pyarrow.Array
        The ids as text.
    items : pandas.DataFrame
        `item`, in the type in which the ids were given, and those of `title`, `year`, `genres`,
        `cluster`, `weight` and `ratings` that are known.
    tables : mapping
        Any of `ratings` (sparse, items x users), `articles` (a data frame), `embeddings` (an
        array) and `lists` (a `Network`), each with one row per item.
    name : str
        Its name in figures.
    is_synthetic : bool
        Whether figures mark it as made up.
    events, held_out : Events or None
        The single ratings with their times, and those that `hold_out` has set aside.

    Examples
    --------
    >>> import recnav
    >>> catalog = recnav.make_catalog(embeddings=[[1, 0], [1, 1], [0, 1]], ids=[7, 8, 9])
    >>> catalog
    <Catalog 'catalog': 3 items with embeddings>
    >>> catalog.items["item"].tolist()
    [7, 8, 9]
    """

    ids: pa.Array
    items: pd.DataFrame
    tables: Mapping[str, Any] = field(default_factory=dict)
    name: str = "catalog"
    item_table: ItemTable | None = None
    is_synthetic: bool = False
    events: Events | None = None
    held_out: Events | None = None

    def __post_init__(self) -> None:
        if len(self.items) != len(self.ids):
            raise InputError(f"{len(self.items)} rows do not fit {len(self.ids)} ids.")

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        data = f" with {', '.join(self.tables)}" if self.tables else ""
        return f"<Catalog {self.name!r}: {len(self):,} items{data}>"

    @property
    def weight_name(self) -> str | None:
        """What the user calls the items' weights."""
        return self.item_table.weight_name if self.item_table else None

    def with_tables(self, **tables: Any) -> Self:
        """The same items with further tables."""
        return replace(self, tables={**self.tables, **tables})

    def positions(self, ids: Iterable[Any], what: str = "item") -> NDArray[np.int32]:
        """Where these ids stand. One that is no item is an error."""
        return positions_of(as_text(id_array(list(map(str, ids)))), self.ids, what)

    def values_at(self, positions: NDArray[np.integer], column: str = "item") -> pd.Series:
        """The ids at these positions, or another column of `items`. -1 gives a missing value."""
        known = self.items[column] if column in self.items else pd.Series(index=self.items.index)
        if (positions < 0).any():
            known = known.convert_dtypes() if known.dtype.kind in "iu" else known
        return pd.Series(known.array.take(positions, allow_fill=True), name=column)

    def links_of(self, network: Network) -> pd.DataFrame:
        """One row per link: `source`, `target`, `rank`, `similarity` and `bridge`."""
        ends = {
            "source": self.values_at(network.sources),
            "target": self.values_at(network.targets),
        }
        ranks = network.ranks.astype(np.int32)
        return pd.DataFrame(ends).assign(
            rank=ranks, similarity=network.similarity, bridge=network.bridge
        )
