"""All reachability measures of one network, for each item and in summary."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from recnav._kernels.hashing import generator
from recnav.network import Network
from recnav.reachability.clustering import clustering
from recnav.reachability.components import BOW_TIE_NAMES, BowTie, bow_tie, components
from recnav.reachability.eccentricity import SEARCHES, eccentricities
from recnav.reachability.paths import shortest_paths
from recnav.settings.measures import EccentricitySettings

_USUAL_LINKS, _USUAL_DEPTH, _FEW_STARTS = 10, 16, 64
# In a deep core the searches are scattered over memory, and each step takes this much longer.
_SCATTERED = 16


@dataclass(frozen=True)
class Reachability:
    """Arrays with one value per item, and the network's row of `tables/reachability.csv`."""

    component: np.ndarray
    bow_tie: np.ndarray
    in_degree: np.ndarray
    eccentricity: np.ndarray
    """-1 outside the core, and outside the sample if there is one."""
    summary: dict[str, Any]


def measure(
    network: Network,
    eccentricity: EccentricitySettings = EccentricitySettings(),  # noqa: B008
    seed: int = 0,
    threads: int = 1,
) -> Reachability:
    """Measure a network. With sampled eccentricities, `diameter` is a lower bound."""
    network.check()
    component = components(network)
    core = component == 0
    classes = bow_tie(network, core)
    starts = _starts(network, core, eccentricity, seed)
    depths = eccentricities(network, core, starts, threads)
    in_degree = network.in_degrees
    from_in = network.targets[np.repeat(classes == BowTie.IN, network.lengths)]
    sizes = dict(
        zip(BOW_TIE_NAMES, np.bincount(classes, minlength=len(BowTie)).tolist(), strict=True)
    )
    summary = {
        "items": network.size,
        "largest_scc": sizes.pop("scc"),
        "components": int(component.max()) + 1,
        "clustering": round(float(clustering(network).mean()), 6),
        "diameter": int(depths.max()),
        **sizes,
        "links": len(network.targets),
        "orphans": int((in_degree == 0).sum()),
        "dead_ends": int((network.lengths == 0).sum()),
        "in_links_to_scc": round(float(core[from_in].mean()), 6) if len(from_in) else None,
        "mean_eccentricity": round(float(depths[starts].mean()), 6),
        "eccentricity_sampled": bool(starts.sum() < core.sum()),
    }
    return Reachability(component, classes, in_degree, depths, summary)


def _starts(
    network: Network, core: np.ndarray, settings: EccentricitySettings, seed: int
) -> np.ndarray:
    """The whole core if that is little enough work, else a sample.

    A batch of searches passes a link once for each depth at which they arrive.
    """
    members, sample = np.flatnonzero(core), settings.sample
    work = len(members) * int(network.lengths[core].sum())
    most = settings.exact_up_to**2 * _USUAL_LINKS * _USUAL_DEPTH
    if len(members) <= sample or work * SEARCHES * _SCATTERED <= most:
        return core
    depth = int(shortest_paths(network, members[:1]).depth[core].max())
    is_deep = depth > 2 * _FEW_STARTS
    if work * (min(depth, SEARCHES) * _SCATTERED if is_deep else depth) <= most:
        return core
    sample = min(sample, _FEW_STARTS) if is_deep else sample
    starts = np.zeros_like(core)
    starts[generator(seed, "eccentricity").choice(members, sample, replace=False)] = True
    return starts
