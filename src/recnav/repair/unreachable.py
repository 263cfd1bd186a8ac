"""The items that stay cut off, and why."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from recnav.network import Network
from recnav.reachability.components import components, reached
from recnav.rewiring.rules import Rules

REASONS = {
    "entry_page": "It is an entry page and no item, so nothing links to it.",
    "excluded": "It is excluded, so nothing may link to it.",
    "unlisted": "The table of items lacks it, so it gains no link.",
    "alone": "No other item that may be linked to has its value in the column.",
    "max_changes": "Connecting it would take more changes than are allowed.",
    "no_free_slot": "The slots that could link to it are pinned, forbidden or needed for others.",
    "pinned_trap": "It can be reached, but pinned or forbidden links leave no way back.",
    "no_entry": "It is connected to other items, but the rules leave no way from an entry page.",
}
FAULTS = ("alone", "max_changes", "no_free_slot", "pinned_trap")
"""The reasons of items that may be linked to, and still are not connected."""


def left_out(
    network: Network,
    rules: Rules,
    entries: NDArray[np.int32],
    mere_entries: NDArray[np.bool_],
    is_capped: bool,
) -> pd.Series:
    """By position, a key of `REASONS` for each item outside its group's largest component.

    With entry pages, the items that none leads to are listed too.
    """
    component = components(network)
    eligible = np.flatnonzero(~rules.closed)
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
        ~core & mere_entries,
        ~core & rules.excluded,
        ~core & rules.unlisted,
        ~core & (company == 1),
        ~core & is_capped,
        ~reached(network.links, core),
        ~core,
        ~reached(network.links, starts) & starts.any(),
    ]
    reasons = np.select(conditions, range(len(REASONS)), -1)
    positions = np.flatnonzero(reasons >= 0)
    return pd.Series(np.array(list(REASONS))[reasons[positions]], positions, dtype="str")
