"""From a catalogue to its similarities, and the algorithms that take its data as it is."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from recnav._kernels.sparse import checked_matrix
from recnav.catalog import Catalog
from recnav.errors import InputError
from recnav.network import Network
from recnav.settings.method import Method
from recnav.similarity.scale import rescaled
from recnav.similarity.similarities import Similarities


@dataclass(frozen=True, eq=False)
class Weights:
    """What a plug-in returns for item-to-item weights, in place of vectors.

    Parameters
    ----------
    matrix : array or sparse matrix
        Items x items. Row i scores the targets of item i. A weight of 0 or less is no link, and
        the diagonal is ignored.

    Examples
    --------
    >>> import recnav
    >>> def co_occurrence(ratings):
    ...     return recnav.Weights((ratings > 0).astype(float) @ (ratings > 0).T)
    >>> recnav.build_network(recnav.load_dataset("sample-films"), co_occurrence).algorithm
    'co_occurrence'
    """

    matrix: Any


@dataclass(frozen=True, eq=False)
class Vectors:
    """What an algorithm returns for vectors whose matrix is square, and might pass for weights.

    Parameters
    ----------
    matrix : array or sparse matrix
        One row per item. Rows are compared by cosine.

    Examples
    --------
    >>> import recnav
    >>> def second_order(ratings):
    ...     return recnav.Vectors(ratings @ ratings.T)
    >>> recnav.build_network(recnav.load_dataset("sample-films"), second_order).algorithm
    'second_order'
    """

    matrix: Any


def compute_similarities(
    catalog: Catalog, algorithm: Method, pool: int, seed: int, threads: int = 1
) -> Similarities:
    """Run an algorithm, and find the `pool` most similar items of each item."""
    returned = algorithm(items=catalog.items, **catalog.tables, seed=seed, threads=threads)
    is_wrapped = isinstance(returned, Weights | Vectors)
    matrix = returned.matrix if is_wrapped else returned
    if algorithm.base is None:
        matrix = checked_matrix(matrix, f"What the algorithm {algorithm.name} returned")
        if not is_wrapped and matrix.shape == (len(catalog), len(catalog)):
            raise InputError(
                f"The algorithm {algorithm.name} returned an items x items matrix. Return "
                "recnav.Weights(matrix) if it scores links, or recnav.Vectors(matrix) if its rows "
                "are to be compared by cosine."
            )
        if isinstance(returned, Weights):
            matrix = sparse.csr_array(matrix)
            matrix.data = rescaled(matrix.data, least_median=0.001)
    if isinstance(returned, Weights):
        return Similarities.of_pairs(matrix, catalog.ids, pool, seed)
    return Similarities.of_vectors(matrix, catalog.ids, pool, seed, threads)


def rating_vectors(ratings: sparse.csr_array) -> sparse.csr_array:
    """Each item's raw ratings, not centred."""
    return ratings


def given_vectors(embeddings: NDArray[np.float64]) -> NDArray[np.float64]:
    """The embeddings, to be compared by cosine."""
    return embeddings


def given_lists(lists: Network) -> Weights:
    """The similarities that the lists hold. All other pairs have none."""
    return Weights(lists.adjacency(lists.similarity))
