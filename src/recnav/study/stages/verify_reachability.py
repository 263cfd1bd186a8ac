"""Recompute the measures of some networks with graph-tool, and fail on a difference."""

from pathlib import Path

import pandas as pd

from recnav.errors import InputError
from recnav.graphtool.verify import differences
from recnav.io.spreadsheet import write_csv
from recnav.io.stored.tables import read_stored
from recnav.settings.base import NetworkKey


def verify_reachability(
    reachability: Path,
    links: list[Path],
    measures: list[Path],
    receipt: Path,
    networks: list[NetworkKey],
    most: int,
    seed: int,
) -> None:
    table = read_stored(reachability).set_index(list(NetworkKey._fields))
    checked = []
    for key, *files in zip(networks, links, measures, strict=True):
        network, stored = map(pd.read_parquet, files)
        faults, count = differences(network, stored, table.loc[key].to_dict(), most, seed)
        if faults:
            raise InputError(f"{files[0]}: {'; '.join(faults)}")
        checked.append((*key, len(stored), count))
    write_csv(
        pd.DataFrame(checked, columns=[*NetworkKey._fields, "items", "eccentricities"]), receipt
    )
