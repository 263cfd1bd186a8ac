"""Every dot product among dense vectors, each computed once, a block at a time in BLAS."""

import numpy as np
from threadpoolctl import threadpool_limits

from recnav._kernels.compiling import kernel
from recnav._kernels.threads import in_threads
from recnav.similarity.shortlists import Shortlists, offer

BLOCK = 384


def offer_products(vectors: np.ndarray, lists: Shortlists, threads: int) -> None:
    """Offer each pair of unit vectors to both of its items."""

    def work(first: int, stride: int) -> None:
        for top in range(first * BLOCK, len(vectors), stride * BLOCK):
            for left in range(top, len(vectors), BLOCK):
                products = vectors[top : top + BLOCK] @ vectors[left : left + BLOCK].T
                _offer_block(products, top, left, lists)

    with threadpool_limits(1):
        in_threads(work, threads)


@kernel
def _offer_block(products: np.ndarray, top: int, left: int, lists: Shortlists) -> None:
    floors = lists.floors[left:]
    for row in range(len(products)):
        for column, product in enumerate(products[row]):
            if product > lists.floors[top + row]:
                offer(lists, top + row, left + column, product)
            if product > floors[column] and top != left:
                offer(lists, left + column, top + row, product)
