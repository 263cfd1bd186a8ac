"""Networks of one catalogue on its held-out events."""

from collections.abc import Mapping

import pandas as pd

from recnav.accuracy.comparison import measure_accuracy
from recnav.accuracy.traffic import weights_of
from recnav.catalog import Catalog
from recnav.network import Network
from recnav.settings.base import NetworkKey
from recnav.settings.measures import IntervalSettings


def accuracy_table(
    networks: Mapping[NetworkKey, Network], catalog: Catalog, intervals: IntervalSettings, seed: int
) -> pd.DataFrame:
    """One row per network, paired with the first that has the same N."""
    assert catalog.held_out
    rows, popularity = [], weights_of(catalog.items)
    for n in dict.fromkeys(key.n for key in networks):
        alike = {key: network for key, network in networks.items() if key.n == n}
        measured = measure_accuracy(
            [*alike.values()], catalog.held_out, intervals, seed, popularity
        )
        rows += [key._asdict() | row for key, row in zip(alike, measured, strict=True)]
    table = pd.DataFrame(rows)
    unknown = table.columns[table.isna().all()]
    return table.astype(dict.fromkeys(unknown, float))
