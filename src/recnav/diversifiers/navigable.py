"""Lists that are reachable, navigable and still relevant."""

from dataclasses import replace
from typing import Any

import numpy as np

from recnav.diversifiers.rewiring.draft import Rules
from recnav.diversifiers.rewiring.rewire import Brief, rewire
from recnav.networks.network import Network
from recnav.settings.methods import NavigableOptions
from recnav.similarity.similarities import Similarities


def navigable(similarities: Similarities, n: int, threads: int = 1, **options: Any) -> Network:
    """One strongly connected component, and as navigable as the floors on relevance allow.

    Any link may change. A short list gains links only where they are needed to connect.
    """
    top, size = similarities.nearest.top(n), similarities.size
    brief = Brief(top, np.full(size, n), top.list_similarity(), Rules.none(size))
    network = rewire(brief, similarities, NavigableOptions(**options), threads)
    if (network.similarity == 0).any():
        network = similarities.score(network, threads)
    return replace(network, bridge=network.similarity == 0)
