"""Move a link that holds a list below its floor to any list that can afford it.

Connecting looks only at candidates. The list that can best afford to link to an outlier is often
another outlier's, which is no candidate. Finding it costs a pass over the catalogue.
"""

import numpy as np

from recnav.compute.kernels import kernel, signed
from recnav.diversifiers.candidates import Candidates
from recnav.diversifiers.rewiring.draft import EMPTY, Rules, best_unlisted, has_link
from recnav.diversifiers.rewiring.graph import Graph, is_spare, relink
from recnav.similarity.similarities import Similarities

# All passes together may read this many numbers, which takes some seconds.
_WORK = 4 * 10**9
_HOSTS_TRIED = 256


def relieve(graph: Graph, candidates: Candidates, similarities: Similarities, rules: Rules) -> None:
    """Help the lists that are furthest below their floor first."""
    draft = graph.draft
    below = np.flatnonzero(draft.slack < 0)
    passes = _WORK // (similarities.matrix.size + 10 * len(draft.targets))
    is_free = np.arange(len(draft.targets)) >= draft.free[draft.owners]
    is_free &= ~rules.excluded[draft.owners]
    for item in below[np.argsort(draft.slack[below], kind="stable")]:
        slots = np.arange(draft.free[item], draft.offsets[item + 1])
        for slot in slots[np.argsort(draft.values[slots], kind="stable")]:
            if draft.slack[item] >= 0 or draft.targets[slot] == EMPTY:
                continue
            if (passes := passes - 1) < 0:
                return
            values = similarities.towards(draft.targets[slot])
            loss = draft.values - values[draft.owners]
            able = is_free & (loss <= draft.slack[draft.owners])
            hosts = np.flatnonzero(able & (rules.groups == rules.groups[item])[draft.owners])
            hosts = hosts[np.argsort(loss[hosts], kind="stable")[:_HOSTS_TRIED]]
            _move(graph, candidates, slot, hosts, values)


@kernel
def _move(
    graph: Graph, candidates: Candidates, slot: int, hosts: np.ndarray, values: np.ndarray
) -> None:
    """Let the first host slot that frees `slot` take its target, and give `slot` a better one."""
    draft = graph.draft
    burden, entry = (
        signed(draft.targets[slot]),
        best_unlisted(draft, candidates, draft.owners[slot]),
    )
    if entry < 0 or candidates.outward[entry] <= draft.values[slot]:
        return
    better = signed(candidates.targets[entry])
    for host in hosts:
        owner, old, value = draft.owners[host], signed(draft.targets[host]), draft.values[host]
        if owner == burden or has_link(draft, owner, burden) or not is_spare(graph, host, burden):
            continue
        relink(graph, host, burden, values[owner])
        if is_spare(graph, slot, better):
            relink(graph, slot, better, candidates.outward[entry])
            return
        relink(graph, host, old, value)
