"""Compare the further diversifiers with the paper's."""

from pathlib import Path

import pandas as pd

from recnav.evaluation.gains import RUN, gain_table
from recnav.io.spreadsheet import write_csv
from recnav.io.stored.tables import read_stored
from recnav.settings.base import NetworkKey
from recnav.settings.measures import IntervalSettings
from recnav.study.stages.batches import read_in_batches


def tabulate_gains(
    outcomes: list[Path],
    navigability: Path,
    gains: Path,
    networks: list[NetworkKey],
    rivals: list[str],
    intervals: IntervalSettings,
    seed: int,
) -> None:
    batches = read_in_batches(networks, outcomes)
    table = pd.concat([gain_table(walked, rivals, intervals, seed) for walked in batches])
    write_csv(table.merge(read_stored(navigability)[[*RUN, "circular"]], on=RUN), gains)
