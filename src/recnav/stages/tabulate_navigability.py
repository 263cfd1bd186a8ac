"""Merge the outcomes of all walks."""

from pathlib import Path

from recnav.files.spreadsheet import write_csv
from recnav.navigation.files import read_outcomes
from recnav.reporting.navigability_tables import curve_table, navigability_table
from recnav.settings.measures import IntervalSettings
from recnav.settings.study import NetworkKey


def tabulate_navigability(
    outcomes: list[Path],
    navigability: Path,
    success_by_step: Path,
    networks: list[NetworkKey],
    optimisers: list[str],
    origins: dict[str, dict[str, str]],
    last_steps: dict[str, int],
    intervals: IntervalSettings,
    seed: int,
) -> None:
    walked = dict(zip(networks, map(read_outcomes, outcomes), strict=True))
    write_csv(navigability_table(walked, optimisers, intervals, seed, origins), navigability)
    write_csv(curve_table(walked, last_steps), success_by_step)
