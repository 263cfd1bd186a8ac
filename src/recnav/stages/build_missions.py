"""Draw a catalogue's missions."""

from pathlib import Path

from recnav.catalogs.items import read_items
from recnav.navigation.files import write_missions
from recnav.navigation.planning import plan_missions
from recnav.networks.files import read_ids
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
