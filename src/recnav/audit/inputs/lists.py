"""One input as ranked lists over the audit's items."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
from scipy import sparse

from recnav.audit.inputs.raw import MAX_LINKS, Raw, RawLinks, RawMatrix, check_limit
from recnav.compute.hashing import hash_ids
from recnav.compute.sparse import count_products
from recnav.errors import InputError
from recnav.networks.files import positions_of
from recnav.networks.network import Network
from recnav.settings.inputs import DEFAULT_TOP, InputSettings
from recnav.similarity.nearest import by_similarity
from recnav.similarity.similarities import Similarities

# Exact ranking compares all pairs, and these keep it within minutes on a laptop.
MAX_DENSE_PRODUCTS = 2 * 10**13
MAX_SPARSE_PRODUCTS = 10**12


@dataclass(frozen=True, eq=False)
class Lists:
    """What one input recommends."""

    name: str
    network: Network
    """The lists, cut to the top N. A table's scores, if any, are the links' `similarity`."""
    uncut: Network
    similarities: Similarities | None
    """Known where the lists were ranked here, from vectors or a matrix."""
    read_as: str
    is_ranked: bool = True
    """False if only the order of the rows says which link comes first."""
    self_links: int = 0
    repeats: int = 0
    notes: tuple[str, ...] = ()
    optimises_similarity: bool = False
    """Whether success with `similarity` knowledge is circular."""


def to_lists(
    name: str, raw: Raw, ids: pa.Array, settings: InputSettings, pool: int, threads: int
) -> Lists:
    """Order and clean finished lists, or rank at least `pool` neighbours of each item."""
    places = positions_of(raw.ids, ids)
    if isinstance(raw, RawMatrix):
        top = settings.top or DEFAULT_TOP
        check_limit(name, len(ids) * min(top, len(ids)), MAX_LINKS, "links to rank")
        similarities = _rank(name, raw, places, ids, max(top, pool), settings.seed, threads)
        nearest = similarities.nearest
        lists = Lists(name, nearest.top(top), nearest, similarities, raw.read_as, notes=raw.notes)
    else:
        ordered = _ordered(raw, places, ids, settings.seed)
        clean, self_links, repeats = _without_waste(ordered)
        cut = clean.top(settings.top) if settings.top else clean
        lists = Lists(
            name, cut, clean, None, raw.read_as, raw.is_ranked, self_links, repeats, raw.notes
        )
    if not len(lists.network.targets):
        raise InputError(f"{name}, read as {raw.read_as}, gives no link between two items.")
    return lists


def _ordered(raw: RawLinks, places: np.ndarray, ids: pa.Array, seed: int) -> Network:
    """By rank, then by score, then by a seeded hash, so that the order of rows does not matter."""
    sources = places[raw.sources]
    rows = np.argsort(sources, kind="stable")
    lengths, targets = np.bincount(sources, minlength=len(ids)), places[raw.targets[rows]]
    score = None if raw.score is None else raw.score[rows]
    network = Network.from_lengths(lengths, targets, score)
    if raw.rank is None and score is None:
        return network
    sources = network.sources
    rank = np.zeros(len(rows), np.int8) if raw.rank is None else raw.rank[rows]
    loss = np.zeros(len(rows), np.int8) if score is None else -score
    same_list = sources[1:] == sources[:-1]
    before = (rank[1:] < rank[:-1]) | ((rank[1:] == rank[:-1]) & (loss[1:] < loss[:-1]))
    if (same_list & before).any():
        order = np.lexsort((loss, rank, sources))
        network, rank, loss = network.select(order, lengths), rank[order], loss[order]
    tied = same_list & (rank[1:] == rank[:-1]) & (loss[1:] == loss[:-1])
    return _break_ties(network, np.append(False, tied), ids, seed) if tied.any() else network


def _break_ties(network: Network, ties_last: np.ndarray, ids: pa.Array, seed: int) -> Network:
    """Shuffle each run of links that tie, as equal similarities are."""
    tied = ties_last | np.append(ties_last[1:], False)
    lengths = np.bincount(network.sources[tied], minlength=network.size)
    runs = Network.from_lengths(lengths, network.targets[tied], -np.cumsum(~ties_last[tied]))
    targets = network.targets.copy()
    targets[tied] = by_similarity(runs, hash_ids(ids, seed)).targets
    return replace(network, targets=targets)


def _without_waste(network: Network) -> tuple[Network, int, int]:
    """The network without self-links and repeats, and how many there were of each."""
    sources = network.sources
    keep = sources != network.targets
    self_links = int((~keep).sum())
    pairs = sources.astype(np.int64) << 32 | network.targets
    order = np.argsort(pairs, kind="stable")
    pairs = pairs[order]
    keep[order[1:][pairs[1:] == pairs[:-1]]] = False
    if keep.all():
        return network, 0, 0
    return network.where(keep), self_links, int((~keep).sum()) - self_links


def _rank(
    name: str, raw: RawMatrix, places: np.ndarray, ids: pa.Array, pool: int, seed: int, threads: int
) -> Similarities:
    pool = min(pool, max(len(ids) - 1, 1))
    if sparse.issparse(raw.matrix):
        entries = raw.matrix.tocoo()
        columns = places[entries.col] if raw.is_pairs else entries.col
        shape = len(ids), len(ids) if raw.is_pairs else entries.shape[1]
        matrix = sparse.csr_array((entries.data, (places[entries.row], columns)), shape)
        if raw.is_pairs:
            return Similarities.of_pairs(matrix, ids, pool, seed)
        products, limit = count_products(columns), MAX_SPARSE_PRODUCTS
    else:
        matrix = np.zeros((len(ids), raw.matrix.shape[1]))
        matrix[places] = raw.matrix
        products, limit = len(ids) ** 2 * matrix.shape[1], MAX_DENSE_PRODUCTS
    if products > limit:
        raise InputError(
            f"Ranking {name} exactly takes {products:.1e} multiplications, and the limit is "
            f"{limit:.0e}. Audit the lists that your own index returns instead."
        )
    return Similarities.of_vectors(matrix, ids, pool, seed, threads)
