"""Merge the counts of each catalogue's filters."""

from pathlib import Path

import pandas as pd

from recnav.io.spreadsheet import write_csv


def tabulate_filters(counts: list[Path], filters: Path) -> None:
    tables = [pd.read_csv(path, dtype=str, keep_default_na=False) for path in counts]
    write_csv(pd.concat(tables), filters)
