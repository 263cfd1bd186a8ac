"""No diversifier: the baseline of all others."""

from recnav.networks.network import Network
from recnav.similarity.similarities import Similarities


def top(similarities: Similarities, n: int) -> Network:
    """Link each item to its n most similar items."""
    return similarities.nearest.top(n)
