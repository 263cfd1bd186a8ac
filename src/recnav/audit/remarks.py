"""How an input was read, for the console, the page, the summary and Python alike."""

from recnav.io.inputs.lists import Lists
from recnav.report.wording import count


def remarks(lists: Lists) -> list[str]:
    """The reading, and a count of all that it dropped. The caller spells the options."""
    said = [f"Read as {lists.read_as}."] if lists.read_as else []
    if lists.self_links or lists.repeats:
        dropped = count(lists.self_links, "self-link"), count(lists.repeats, "repeated link")
        said.append("Dropped {} and {}.".format(*dropped))
    if cut := len(lists.uncut.targets) - len(lists.network.targets):
        lost = f", which leaves out {count(cut, 'link')}" if lists.similarities is None else ""
        said.append(f"Lists were cut to their top {lists.network.lengths.max()}{lost}.")
    return [*said, *lists.notes]
