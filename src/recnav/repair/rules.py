"""The user's rules, and what they leave unreachable."""

import os
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from recnav.catalog import Catalog
from recnav.errors import InputError, Option
from recnav.ids import as_text
from recnav.io.inputs.load import Source, read_listed_ids
from recnav.network import Network
from recnav.reachability.components import components, reached
from recnav.rewiring.draft import Rules
from recnav.settings.audit import RepairSettings

REASONS = {
    "excluded": "It is excluded, so nothing may link to it.",
    "alone": "No other item that may be linked to has its value in the column.",
    "no_free_slot": "The slots that could link to it are all pinned, or needed for other items.",
    "pinned_trap": "It can be reached, but pinned links leave no way back.",
    "no_entry": "It is connected to other items, but the rules leave no way from an entry page.",
}


def rules_of(
    catalog: Catalog, settings: RepairSettings, exclude: Iterable[Any], exclude_file: Source | None
) -> tuple[Rules, list[str]]:
    """The rules, and remarks on them. Items with no value in the column are one group."""
    if isinstance(exclude, str | os.PathLike):
        raise InputError("exclude must be a list of ids. For a file, use exclude_file.")
    excluded, notes = np.zeros(len(catalog), dtype=bool), []
    excluded[catalog.positions(exclude, "excluded item")] = True
    if exclude_file is not None:
        given, said = read_listed_ids(exclude_file, catalog.ids)
        listed, notes = as_text(given), [f"In the ids to exclude: {note}" for note in said]
        strangers = listed.filter(pc.invert(pc.is_in(listed, catalog.ids)))
        if len(strangers):
            example = f"such as {strangers[0].as_py()!r}"
            if len(strangers) == len(listed):
                raise InputError(f"None of the ids to exclude, {example}, is among the items.")
            notes.append(f"Ids to exclude that are no items: {len(strangers):,}, {example}.")
        excluded |= pc.is_in(catalog.ids, listed.combine_chunks()).to_numpy(zero_copy_only=False)
    if excluded.all():
        raise InputError("Every item is excluded, so no link is allowed.")
    groups = np.zeros(len(catalog), dtype=np.int32)
    if settings.within:
        if catalog.item_table is None:
            raise InputError(
                f"The column {settings.within!r} needs a table of items. "
                f"Give one with {Option('items')}."
            )
        groups[:] = pd.factorize(catalog.item_table.column(settings.within))[0]
    return Rules(min(settings.pin, len(catalog)), excluded, groups), notes


def left_out(network: Network, rules: Rules, entries: np.ndarray) -> pd.Series:
    """By position, a key of `REASONS` for each item outside its group's largest component.

    With entry pages, the items that none leads to are listed too.
    """
    component = components(network)
    eligible = np.flatnonzero(~rules.excluded)
    # Pinned links can join groups, so a component's size is counted within each.
    pairs, sizes = np.unique_counts(
        rules.groups[eligible].astype(np.int64) << 32 | component[eligible]
    )
    pairs = pairs[np.argsort(-sizes, kind="stable")]
    groups, firsts = np.unique(pairs >> 32, return_index=True)
    largest = np.full(rules.groups.max() + 1, -1)
    largest[groups] = pairs[firsts] & 0xFFFFFFFF
    core = (component == largest[rules.groups]) & (np.bincount(component)[component] > 1)
    company = np.bincount(rules.groups[eligible], minlength=len(largest))[rules.groups]
    starts = np.zeros(network.size, dtype=bool)
    starts[entries] = True
    conditions = [
        ~core & rules.excluded,
        ~core & (company == 1),
        ~reached(network.links, core),
        ~core,
        ~reached(network.links, starts) & starts.any(),
    ]
    reasons = np.select(conditions, range(len(REASONS)), -1)
    positions = np.flatnonzero(reasons >= 0)
    return pd.Series(np.array(list(REASONS))[reasons[positions]], positions, dtype="str")
