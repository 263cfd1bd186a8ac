"""The stages about single networks: maps, caves, exports and the cross-check."""

from pathlib import Path

import pandas as pd

from recnav.errors import InputError
from recnav.graphtool.caves import cave_tables
from recnav.graphtool.exports import measured_items, titled_links
from recnav.graphtool.graphs import blocks, layout, write_graph
from recnav.graphtool.verify import differences
from recnav.io.spreadsheet import write_csv
from recnav.io.stored.catalogs import read_catalog
from recnav.io.stored.networks import read_network
from recnav.io.stored.reachability import read_reachability
from recnav.io.stored.tables import read_stored
from recnav.network import Network
from recnav.report.figures.canvas import drawing, save
from recnav.report.figures.network_map import map_figure
from recnav.settings.base import NetworkKey
from recnav.settings.figures import Panel


def plot_map(
    catalog: Path,
    network: Path,
    measures: Path,
    pdf: Path,
    png: Path,
    panel: Panel,
    diversifier: str,
    n: int,
    titles: int,
    most_items: int,
    seed: int,
    dpi: int,
) -> None:
    links, items = _measured(catalog, network, measures)
    places = layout(links, seed, most_items)
    with drawing():
        figure = map_figure(links, items, places, panel, f", {diversifier}, N = {n}", titles)
        save(figure, pdf, png, dpi)


def find_caves(
    catalog: Path,
    network: Path,
    measures: Path,
    caves: Path,
    members: Path,
    titles: int,
    most_items: int,
    seed: int,
) -> None:
    links, items = _measured(catalog, network, measures)
    tables = cave_tables(links, items, blocks(links, seed, most_items), titles)
    for table, path in zip(tables, [caves, members], strict=True):
        write_csv(table, path)


def export_graph(catalog: Path, network: Path, measures: Path, graph: Path) -> None:
    write_graph(*_measured(catalog, network, measures), graph)


def export_csv(catalog: Path, network: Path, measures: Path, links: Path, nodes: Path) -> None:
    lists, items = _measured(catalog, network, measures)
    write_csv(titled_links(lists, read_catalog(catalog)), links)
    write_csv(items, nodes)


def verify_reachability(
    reachability: Path,
    links: list[Path],
    measures: list[Path],
    verified: Path,
    networks: list[NetworkKey],
    most: int,
    seed: int,
) -> None:
    table = read_stored(reachability).set_index(list(NetworkKey._fields))
    checked = []
    for key, *files in zip(networks, links, measures, strict=True):
        network, stored = map(pd.read_parquet, files)
        faults, count = differences(network, stored, table.loc[key].to_dict(), most, seed)
        if faults:
            raise InputError(f"{files[0]}: {'; '.join(faults)}")
        checked.append((*key, len(stored), count))
    write_csv(
        pd.DataFrame(checked, columns=[*NetworkKey._fields, "items", "eccentricities"]), verified
    )


def _measured(catalog: Path, network: Path, measures: Path) -> tuple[Network, pd.DataFrame]:
    items = read_catalog(catalog)
    return read_network(network, items.ids), measured_items(items, read_reachability(measures))
