"""The stages that hold events out, and measure networks on them."""

from pathlib import Path

from recnav.accuracy.split import hold_out
from recnav.evaluation.accuracy import accuracy_table
from recnav.io.spreadsheet import write_csv
from recnav.io.stored.catalogs import read_catalog, write_catalog_items, write_events
from recnav.io.stored.networks import read_network
from recnav.settings.base import NetworkKey
from recnav.settings.measures import HoldoutSettings, IntervalSettings


def hold_out_events(
    all_items: Path,
    all_events: Path,
    catalog: Path,
    events: Path,
    held_out: Path,
    settings: HoldoutSettings,
    seed: int,
) -> None:
    split = hold_out(read_catalog(all_items, events=all_events), settings, seed)
    assert split.events and split.held_out
    write_catalog_items(split, catalog)
    write_events(split.events, split.ids, events)
    write_events(split.held_out, split.ids, held_out)


def measure_accuracy(
    catalog: Path,
    held_out: Path,
    links: list[Path],
    accuracy: Path,
    networks: list[NetworkKey],
    intervals: IntervalSettings,
    seed: int,
) -> None:
    items = read_catalog(catalog, held_out=held_out)
    read = {key: read_network(path, items.ids) for key, path in zip(networks, links, strict=True)}
    write_csv(accuracy_table(read, items, intervals, seed), accuracy)
