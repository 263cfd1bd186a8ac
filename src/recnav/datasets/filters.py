"""How many ratings, users and items each filter leaves, beside the paper's numbers."""

from pathlib import Path

import pandas as pd

_PAPER = {
    ("movielens", "items"): 3640,
    ("bookcrossing", "isbns_of_active_users"): 110_610,
    ("bookcrossing", "items"): 3640,
}


def write_filters(dataset: str, counts: dict[str, int], path: Path) -> None:
    """Write one row per step, in the order of the steps."""
    rows = [(dataset, step, count, _PAPER.get((dataset, step))) for step, count in counts.items()]
    table = pd.DataFrame(rows, columns=["dataset", "step", "count", "paper"])
    table.astype({"paper": "Int64"}).to_csv(path, index=False)
