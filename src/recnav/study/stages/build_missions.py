"""Draw a catalogue's missions."""

from pathlib import Path

from recnav.io.stored.catalogs import read_items
from recnav.io.stored.networks import read_ids
from recnav.io.stored.walks import write_missions
from recnav.navigation.planning import plan_missions
from recnav.settings.measures import ClusterSettings
from recnav.settings.method import Method


def build_missions(
    catalog: Path,
    missions: Path,
    scenarios: list[Method],
    count: int,
    clusters: ClusterSettings,
    seed: int,
) -> None:
    planned = plan_missions(read_items(catalog), scenarios, count, clusters, seed)
    write_missions(planned, read_ids(catalog), missions)
