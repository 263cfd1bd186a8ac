"""Merge the outcomes of all walks."""

from pathlib import Path

import pandas as pd

from recnav.evaluation.navigability import curve_table, navigability_table
from recnav.io.spreadsheet import write_csv
from recnav.settings.base import NetworkKey
from recnav.settings.measures import IntervalSettings
from recnav.study.stages.batches import read_in_batches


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
    summaries, curves = [], []
    for walked in read_in_batches(networks, outcomes):
        summaries.append(navigability_table(walked, optimisers, intervals, seed, origins))
        curves.append(curve_table(walked, last_steps))
    write_csv(pd.concat(summaries), navigability)
    write_csv(pd.concat(curves), success_by_step)
