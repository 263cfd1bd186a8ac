"""Lists that are reachable, navigable and still relevant."""

from dataclasses import replace
from typing import Any

import numpy as np

from recnav.diversifiers.diversify import diversify
from recnav.network import Network
from recnav.reachability.relevance import relevance
from recnav.rewiring.draft import Rules
from recnav.rewiring.rewire import RewiringProblem, rewire
from recnav.settings.methods import RewiringOptions, SpreadOptions
from recnav.similarity.similarities import Similarities


def navigable(
    similarities: Similarities,
    n: int,
    floor: float,
    list_floor: float,
    match_diversify: bool,
    objective: dict[str, Any],
    threads: int = 1,
) -> Network:
    """One strongly connected component, and as navigable as the floors on relevance allow.

    Any link may change. A short list gains links only where they are needed to connect.
    """
    top, size = similarities.nearest.top(n), similarities.size
    if match_diversify:
        rival = relevance(diversify(similarities, n, 1, threads), top)["relevance"]
        floor = max(floor, min(rival, 1))
    options = RewiringOptions(
        floor=floor, list_floor=list_floor, objective=SpreadOptions(**objective)
    )
    problem = RewiringProblem(top, np.full(size, n), top.list_similarity(), Rules.none(size))
    network = rewire(problem, similarities, options, threads)
    if (network.similarity == 0).any():
        network = similarities.score(network, threads)
    return replace(network, bridge=network.similarity == 0)
