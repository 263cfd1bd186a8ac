"""Merge the reachability of all networks."""

from pathlib import Path

from recnav.evaluation import reachability as tables
from recnav.io.spreadsheet import write_csv
from recnav.io.stored.catalogs import read_items
from recnav.io.stored.reachability import read_reachability
from recnav.settings.base import NetworkKey


def tabulate_reachability(
    catalog: list[Path],
    measures: list[Path],
    reachability: Path,
    component_sizes: Path,
    eccentricities: Path,
    membership: Path,
    datasets: list[str],
    networks: list[NetworkKey],
    milestones: list[int],
) -> None:
    measured = dict(zip(networks, map(read_reachability, measures), strict=True))
    ratings = {
        dataset: read_items(path, ["ratings"])["ratings"].to_numpy(dtype=float)
        for dataset, path in zip(datasets, catalog, strict=True)
    }
    write_csv(tables.summary_table(measured, ratings), reachability)
    write_csv(tables.component_size_table(measured), component_sizes)
    write_csv(tables.eccentricity_table(measured), eccentricities)
    write_csv(tables.membership_table(measured, milestones), membership)
