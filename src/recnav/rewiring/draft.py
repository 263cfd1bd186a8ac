"""Lists that are being rewritten."""

from typing import NamedTuple

import numpy as np

from recnav._kernels.compiling import helper, kernel
from recnav._kernels.ties import draw_below
from recnav.network import Network
from recnav.rewiring.rules import Bans, Rules, is_banned
from recnav.similarity.candidates import Candidates

EMPTY = -1
# Sums of similarities are off in their last bits, and a list exactly at its floor meets it.
TOLERANCE = 1e-9
# Work grows with the square of a list's length, and a longer one is a directory, not a choice.
LONGEST_LIST = 1000
_TRIED_IN_DIRECTORY = 16


class Draft(NamedTuple):
    """Item i owns the slots `offsets[i]` to `offsets[i + 1]`, and may change those from `free[i]`.

    A pinned link that breaks a rule is `EMPTY` here, so that nothing comes to depend on it.
    """

    offsets: np.ndarray
    free: np.ndarray
    owners: np.ndarray
    targets: np.ndarray
    values: np.ndarray
    slack: np.ndarray
    """How much similarity each list may still lose before it falls below its floor."""
    marks: np.ndarray
    """By item and all false: room to note one list's targets, however long it is."""

    def judged_total(self, baseline: np.ndarray) -> float:
        """The summed similarity of the lists that have any to be measured against."""
        return float(self.values[(baseline > 0)[self.owners]].sum())

    def network(self) -> Network:
        """The filled slots."""
        filled = self.targets != EMPTY
        lengths = np.bincount(self.owners[filled], minlength=len(self.free))
        return Network.from_lengths(lengths, self.targets[filled], self.values[filled])


def open_draft(
    lists: Network, pinned: np.ndarray, room: np.ndarray, floors: np.ndarray, rules: Rules
) -> Draft:
    """Give each list `room` slots, its `pinned` links first, and take out the forbidden ones."""
    offsets = np.append(0, np.cumsum(room))
    owners = np.repeat(np.arange(lists.size, dtype=np.int32), room)
    targets, values = np.full(len(owners), EMPTY, dtype=np.int32), np.zeros(len(owners))
    sources, slots = lists.sources, np.empty(len(pinned), np.int64)
    slots[np.argsort(2 * sources + ~pinned, kind="stable")] = offsets[sources] + lists.ranks - 1
    allowed = rules.allow(sources, lists.targets)
    targets[slots] = np.where(allowed, lists.targets, EMPTY)
    values[slots] = np.where(allowed | pinned, lists.similarity, 0)
    slack = np.bincount(owners, values, minlength=lists.size) - floors + TOLERANCE
    free = offsets[:-1] + np.bincount(sources[pinned], minlength=lists.size)
    return Draft(offsets, free, owners, targets, values, slack, np.zeros(lists.size, bool))


def close_draft(draft: Draft, lists: Network, pins: Network) -> Network:
    """The links that stayed, in their old order, and then the new ones, most similar first."""
    targets = draft.targets.copy()
    targets[draft.offsets[pins.sources] + pins.ranks - 1] = pins.targets
    network = draft._replace(targets=targets).network()
    old = lists.find(network.sources, network.targets)
    order = np.lexsort(
        (-network.similarity, np.where(old < 0, len(lists.targets), old), network.sources)
    )
    return network.select(order, network.lengths)


@helper
def first_tried(draft: Draft, item: int) -> int:
    """The first slot that a search may change: any free one, but of a directory only the last."""
    end = draft.offsets[item + 1]
    is_directory = end - draft.free[item] > LONGEST_LIST
    return end - _TRIED_IN_DIRECTORY if is_directory else draft.free[item]


@helper
def has_link(draft: Draft, item: int, target: int) -> bool:
    """Whether the item's list holds the target."""
    found = False
    for link in draft.targets[draft.offsets[item] : draft.offsets[item + 1]]:
        found |= link == target
    return found


@helper
def assign(draft: Draft, slot: int, target: int, value: float) -> None:
    """Point a slot at a target whose similarity is `value`."""
    draft.slack[draft.owners[slot]] += value - draft.values[slot]
    draft.targets[slot], draft.values[slot] = target, value


@helper
def best_unlisted(draft: Draft, candidates: Candidates, item: int) -> int:
    """The item's most similar candidate that its list lacks, or -1."""
    best = -1
    _mark(draft, item, True)
    for entry in range(candidates.offsets[item], candidates.offsets[item + 1]):
        better = best < 0 or candidates.outward[entry] > candidates.outward[best]
        if better and not draft.marks[candidates.targets[entry]]:
            best = entry
    _mark(draft, item, False)
    return best


@helper
def _mark(draft: Draft, item: int, mark: bool) -> None:
    for target in draft.targets[draft.offsets[item] : draft.offsets[item + 1]]:
        if target != EMPTY:
            draft.marks[target] = mark


@kernel
def fill_with_candidates(draft: Draft, candidates: Candidates) -> None:
    """Fill the empty slots with the most similar candidates, as far as there are any."""
    for item, free in enumerate(draft.free):
        for slot in range(free, draft.offsets[item + 1]):
            if draft.targets[slot] == EMPTY:
                best = best_unlisted(draft, candidates, item)
                if best < 0 or candidates.outward[best] <= 0:
                    break
                assign(draft, slot, candidates.targets[best], candidates.outward[best])


def fill_with_bridges(draft: Draft, rules: Rules, hashes: np.ndarray) -> None:
    """Fill the empty slots with random items, as far as the rules allow any."""
    allowed = np.flatnonzero(~rules.closed)
    members = allowed[np.argsort(rules.groups[allowed], kind="stable")]
    starts = np.searchsorted(rules.groups[members], np.arange(rules.groups.max() + 2))
    _fill_from(draft, rules.bans, members, starts[rules.groups], starts[rules.groups + 1], hashes)


@kernel
def _fill_from(
    draft: Draft,
    bans: Bans,
    members: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    hashes: np.ndarray,
) -> None:
    for item, free in enumerate(draft.free):
        count = ends[item] - starts[item]
        _mark(draft, item, True)
        for slot in range(free, draft.offsets[item + 1]):
            if draft.targets[slot] != EMPTY or not count:
                continue
            first = draw_below(hashes[item], slot - draft.offsets[item], count)
            for step in range(count):
                target = members[starts[item] + (first + step) % count]
                if not (target == item or draft.marks[target] or is_banned(bans, item, target)):
                    assign(draft, slot, target, 0.0)
                    draft.marks[target] = True
                    break
            else:
                break
        _mark(draft, item, False)
