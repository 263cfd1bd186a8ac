"""What to do after an audit, and what that would gain."""

import numpy as np

from recnav.audit.measure import Measured, Measurements
from recnav.report.wording import Finding, count, percent

# The shortest lists that give this share of what the longest would are the ones to advise.
_ENOUGH = 0.75


def next_steps(audit: Measurements) -> list[Finding]:
    """The most useful first."""
    (one,) = audit.measured
    return [step for step in (_repair(audit, one), longer_lists(one), _evidence(audit)) if step]


def longer_lists(measured: Measured) -> Finding | None:
    """The length that gives most of what longer lists can."""
    summary, rows = measured.summary, measured.summary["growth"]
    core, items = summary["largest_scc"], summary["items"]
    if (gain := rows[-1]["largest_scc"] - core) <= items / 100:
        return None
    enough = next(row for row in rows if row["largest_scc"] >= core + _ENOUGH * gain)
    share, most = (percent(row["largest_scc"] / items) for row in (enough, rows[-1]))
    longest = f", and {most} with {rows[-1]['n']}" * (enough is not rows[-1])
    return Finding(
        f"With {enough['n']} links per list, the core would hold {share}.",
        f"It holds {percent(core / items)} with {summary['n']}{longest}. "
        f"There would be {count(enough['orphans'], 'orphan')}.",
        "growth",
    )


def _repair(audit: Measurements, measured: Measured) -> Finding:
    summary, network = measured.summary, measured.lists.network
    if not (outside := summary["items"] - summary["largest_scc"]):
        detail = "The lists are connected, and recnav repair shows what more visitors could find."
        return Finding("Next, try a repair.", detail, "next")
    # Each component with no way in needs a new link to it, and each with no way out one from it.
    leaves, enters = (measured.reach.component[end] for end in (network.sources, network.targets))
    linked = (np.count_nonzero(np.bincount(end[leaves != enters])) for end in (leaves, enters))
    least, carried = summary["components"] - int(min(linked)), ""
    if "weight_in_scc" in summary:
        carried = (
            f", with {percent(1 - summary['weight_in_scc'])} of “{audit.catalog.weight_name}”,"
        )
    return Finding(
        "Next, run recnav repair on the same input.",
        f"It would bring {count(outside, 'more item')}{carried} into the core. That takes at least "
        f"{count(least, 'new link')}, beside today's {summary['links']:,}.",
        "next",
    )


def _evidence(audit: Measurements) -> Finding | None:
    if audit.catalog.held_out is not None:
        return None
    detail = (
        "With --holdout a repair measures its cost in clicks, and with --events it can lower it."
    )
    return Finding("Bring events.", detail, "next")
