"""One item's place in the lists, as text."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from recnav._kernels.threads import thread_count
from recnav.audit.lookup import MOST_NAMED, RELATIONS, Lookup
from recnav.io.inputs.gather import load_inputs
from recnav.io.inputs.load import Ids, Source
from recnav.report.wording import count
from recnav.settings.base import checked
from recnav.settings.inputs import DEFAULT_TOP, InputSettings


def explain_item(
    sources: Mapping[str, Source],
    words: str,
    items: Source | None,
    ids: Ids | None,
    threads: int | None,
    **options: Any,
) -> list[str]:
    """Read the lists, after those that they were before if there are two, and explain an item."""
    settings = checked(InputSettings, options)
    pool = 2 * (settings.top or DEFAULT_TOP)
    inputs = load_inputs(sources, items, ids, settings, pool, thread_count(threads))
    return explanation(Lookup(inputs.catalog, inputs.lists, settings.entries), words)


def explanation(lookup: Lookup, words: str) -> list[str]:
    """The lines about the item with this id or title."""
    item = lookup.find(words)
    lines = [lookup.name(item), *_path(lookup, item)]
    for key, lists in lookup.relations(np.arange(len(lookup.catalog)) == item).items():
        if len(lists.targets) or key in ("out", "in"):
            lines.append(f"{RELATIONS[key]}: {count(len(lists.targets), 'item')}")
        for other, rank in zip(lists.targets[:MOST_NAMED], lists.similarity, strict=False):
            lines.append(
                f"  {lookup.name(other)}" + (f", at rank {rank:.0f}" if key == "misses" else "")
            )
        lines += [f"  and {len(lists.targets) - MOST_NAMED:,} more"] * (
            len(lists.targets) > MOST_NAMED
        )
    return lines


def _path(lookup: Lookup, item: int) -> list[str]:
    if (depth := int(lookup.paths.depth[item])) < 0:
        return [f"It cannot be reached from {lookup.origin}."]
    path = [item]
    while (parent := lookup.paths.parent[path[-1]]) >= 0:
        path.append(parent)
    shown = [f"  {lookup.name(page)}" for page in reversed(path[:MOST_NAMED])]
    if len(path) > MOST_NAMED:
        shown[:0] = [f"  {lookup.name(path[-1])}", "  …"]
    return [f"It is {count(depth, 'click')} from {lookup.origin}:", *shown]
