"""The page of claims."""

from pathlib import Path

import pandas as pd

from recnav.reporting.claims.verdicts import overall
from recnav.reporting.pages.render import render


def write_claims_page(table: pd.DataFrame, caveat: str, path: Path) -> None:
    """A summary, then each claim with its rows of the table."""
    summary = overall(table)
    render(
        Path(__file__).with_name("claims.html"),
        path,
        summary=summary.to_dict("records"),
        counts=summary["verdict"].value_counts().to_dict(),
        rows={number: rows.to_dict("records") for number, rows in table.groupby("claim")},
        caveat=caveat,
    )
