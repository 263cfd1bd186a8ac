"""Move a link that costs its list dearly to a list that can afford it.

Connecting looks only at candidates. The list that can best afford to link to an outlier is often
another outlier's, which is no candidate. Finding it costs a pass over the catalogue.
"""

import numpy as np

from recnav._kernels.compiling import kernel, signed
from recnav.rewiring.clicks import ClickFloor
from recnav.rewiring.draft import EMPTY, Draft, best_unlisted, has_link
from recnav.rewiring.graph import Graph, is_spare, relink
from recnav.rewiring.rules import Rules
from recnav.similarity.candidates import Candidates
from recnav.similarity.similarities import Similarities

# All passes together may read this many numbers, which takes some seconds.
_WORK = 4 * 10**9
# For one link, and for all together.
_HOSTS_TRIED, _HOSTS_IN_ALL = 4096, 1_000_000
# A try takes longer in a large catalogue, so their number times its size is bounded too.
_HOSTS_BY_ITEMS = 5 * 10**10
# The costliest links come first, so after this many the rest are taken to be stuck too.
_FAILURES_IN_A_ROW = 1000
# Unless a floor demands it, a move must cut the loss to this share.
_WORTHWHILE = 0.5


def relieve(
    graph: Graph,
    candidates: Candidates,
    similarities: Similarities,
    rules: Rules,
    clicks: ClickFloor,
    items: np.ndarray,
    wanted: float,
) -> None:
    """Move these lists' links, weakest first, until the similarity that is `wanted` is gained.

    If that is infinite, move only what keeps a list below its floor. No link moves to a busy page.
    """
    draft = graph.draft
    passes = _WORK // (similarities.matrix.size + 10 * len(draft.targets))
    enough = draft.values.sum() + wanted
    is_free = np.arange(len(draft.targets)) >= draft.free[draft.owners]
    is_free &= (~rules.closed & (clicks.guards == 0))[draft.owners]
    every_item = np.arange(len(draft.free), dtype=np.int32)
    failures, tries = 0, np.array([min(_HOSTS_IN_ALL, _HOSTS_BY_ITEMS // len(every_item))])
    for item in items:
        slots = np.arange(draft.free[item], draft.offsets[item + 1])
        slots = slots[draft.targets[slots] != EMPTY]
        for slot in slots[np.argsort(draft.values[slots], kind="stable")]:
            entry = _better_candidate(draft, candidates, slot)
            if entry < 0:
                break
            if (passes := passes - 1) < 0 or draft.values.sum() >= enough:
                return
            values = similarities.towards(draft.targets[slot])
            loss = draft.values - values[draft.owners]
            is_allowed = rules.allow_new(every_item, np.full_like(every_item, draft.targets[slot]))
            most = np.where(is_allowed, draft.slack, -np.inf)
            hosts = np.flatnonzero(is_free & (loss <= most[draft.owners]))
            if len(hosts) > _HOSTS_TRIED:
                hosts = hosts[loss[hosts] <= np.partition(loss[hosts], _HOSTS_TRIED)[_HOSTS_TRIED]]
            hosts = hosts[np.argsort(loss[hosts], kind="stable")[:_HOSTS_TRIED]]
            moved = _move(graph, candidates, slot, entry, hosts, values, tries)
            failures = 0 if moved else failures + 1
            if failures == _FAILURES_IN_A_ROW or tries[0] <= 0:
                return
            if draft.slack[item] >= 0 and not (moved and wanted < np.inf):
                break


@kernel
def _better_candidate(draft: Draft, candidates: Candidates, slot: int) -> int:
    """The best candidate that the slot's list lacks, if it beats the slot's link, or -1."""
    entry = best_unlisted(draft, candidates, signed(draft.owners[slot]))
    return entry if entry >= 0 and candidates.outward[entry] > draft.values[slot] else -1


@kernel
def _move(
    graph: Graph,
    candidates: Candidates,
    slot: int,
    entry: int,
    hosts: np.ndarray,
    values: np.ndarray,
    tries: np.ndarray,
) -> bool:
    """Let the first host slot that frees `slot` take its target, and give `slot` a better one."""
    draft, item = graph.draft, graph.draft.owners[slot]
    burden, better = signed(draft.targets[slot]), signed(candidates.targets[entry])
    gain = candidates.outward[entry] - draft.values[slot]
    for host in hosts:
        owner, old, value = draft.owners[host], signed(draft.targets[host]), draft.values[host]
        if draft.slack[item] >= 0 and value - values[owner] > _WORTHWHILE * gain:
            break
        tries[0] -= 1
        if owner == burden or has_link(draft, owner, burden) or not is_spare(graph, host, burden):
            continue
        relink(graph, host, burden, values[owner])
        if is_spare(graph, slot, better):
            relink(graph, slot, better, candidates.outward[entry])
            return True
        relink(graph, host, old, value)
    return False
