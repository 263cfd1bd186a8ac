"""Keep only so many of the swaps that connect the lists: those that connect the most items."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csgraph

from recnav._kernels.compiling import kernel
from recnav.reachability.components import components
from recnav.rewiring.draft import EMPTY, Draft


def ration(
    draft: Draft, start: Draft, swapped: NDArray[np.int64], most: int, groups: NDArray[np.int32]
) -> None:
    """Give all but `most` of the `swapped` slots back the link that they had at the `start`.

    A link is worth the items whose way from the core, or to it, takes that link.
    """
    size, filled = len(groups), np.flatnonzero(draft.targets != EMPTY)
    by_component = np.argsort(components(start.network()), kind="stable")
    roots = by_component[np.unique(groups[by_component], return_index=True)[1]]
    # The ways take as few of the new links as they can.
    lengths = np.where(np.isin(filled, swapped), size, 1.0)
    links = sparse.csr_array((lengths, (draft.owners[filled], draft.targets[filled])), (size, size))
    ends, worth = (draft.owners[swapped], draft.targets[swapped]), np.zeros(len(swapped))
    for matrix, (near, far) in ((links, ends), (links.T, ends[::-1])):
        distances, parents, _ = csgraph.dijkstra(matrix, True, roots, True, min_only=True)
        behind = np.ones(size)
        _sum_subtrees(np.argsort(-distances, kind="stable"), parents, behind)
        worth += behind[far] * (parents[far] == near)
    for slot in swapped[np.argsort(-worth, kind="stable")[most:]]:
        item = draft.owners[slot]
        # A link that moved within its list is there already.
        if start.targets[slot] not in draft.targets[draft.offsets[item] : draft.offsets[item + 1]]:
            draft.slack[item] += start.values[slot] - draft.values[slot]
            draft.targets[slot], draft.values[slot] = start.targets[slot], start.values[slot]


@kernel
def _sum_subtrees(
    farthest_first: NDArray[np.int64], parents: NDArray[np.int32], sums: NDArray[np.float64]
) -> None:
    for item in farthest_first:
        if parents[item] >= 0:
            sums[parents[item]] += sums[item]
