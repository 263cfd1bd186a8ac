"""Judge the paper's claims."""

from pathlib import Path

from recnav.io.spreadsheet import write_csv
from recnav.io.stored.tables import read_stored, rows_of
from recnav.io.stored.walks import read_outcomes
from recnav.settings.base import NetworkKey
from recnav.settings.figures import Panel
from recnav.settings.measures import IntervalSettings
from recnav.study.claims.evidence import Networks, Rules
from recnav.study.claims.page import write_claims_page
from recnav.study.claims.verdicts import claims_table
from recnav.study.config.reporting import ClaimSettings


def judge_claims(
    reachability: Path,
    eccentricities: Path,
    outcomes: list[Path],
    claims: Path,
    page: Path,
    walked: list[NetworkKey],
    panels: list[Panel],
    editions: list[str],
    departures: list[str],
    thresholds: ClaimSettings,
    intervals: IntervalSettings,
    seed: int,
) -> None:
    """`walked` names the `outcomes`, which paired comparisons need mission by mission."""
    summary, depths = read_stored(reachability), read_stored(eccentricities)
    files = dict(zip(walked, outcomes, strict=True))
    real = {
        panel[:2]: Networks(
            f"{panel.dataset}/{panel.algorithm}",
            rows_of(summary, panel),
            rows_of(depths, panel),
            {key[2:]: read_outcomes(path) for key, path in files.items() if key[:2] == panel[:2]},
        )
        for panel in panels
        if not panel.synthetic
    }
    synthetic = [panel[:2] for panel in panels if panel.synthetic]
    caveat = f"Settings that are not the paper's: {', '.join(departures)}." if departures else ""
    table = claims_table(real, synthetic, editions, Rules(thresholds, intervals, seed), caveat)
    write_csv(table, claims)
    write_claims_page(table, caveat, page)
