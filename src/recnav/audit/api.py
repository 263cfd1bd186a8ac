"""An audit from end to end, for Python and for the command line."""

import logging
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from recnav.audit.findings import findings
from recnav.audit.folder import PAGE, summary_and_page, write_folder
from recnav.audit.inputs.load import Source, load_inputs
from recnav.audit.measure import Measurements, items_frame, measure_inputs
from recnav.audit.page.render import render_page
from recnav.compute.threads import available_cores
from recnav.errors import InputError
from recnav.files.spreadsheet import write_csv
from recnav.settings.audit import AuditSettings, checked

logger = logging.getLogger(__name__)

FILES = ("summary.json", "items.csv", PAGE)
MAX_COMPARED = 8


@dataclass(frozen=True, eq=False, repr=False)
class Audit:
    """The result of `audit_links`."""

    measurements: Measurements
    input_files: tuple[Path, ...] = ()

    @property
    def summary(self) -> dict[str, Any]:
        """What `summary.json` holds. In a comparison, one such summary under each name."""
        summaries = {one.lists.name: one.summary for one in self.measurements.measured}
        return summaries if self.measurements.is_comparison else next(iter(summaries.values()))

    @cached_property
    def items(self) -> pd.DataFrame:
        """What `items.csv` holds. In a comparison, the column `lists` names the input."""
        items, measured = self.measurements.items, self.measurements.measured
        frames = {one.lists.name: items_frame(items, one) for one in measured}
        if not self.measurements.is_comparison:
            return next(iter(frames.values()))
        return pd.concat(frames, names=["lists"]).reset_index("lists").reset_index(drop=True)

    @property
    def findings(self) -> list[str]:
        """The verdict and the other findings, in plain words."""
        return [f"{finding.lead} {finding.detail}" for finding in findings(self.measurements)]

    def to_html(self) -> str:
        """What `report.html` holds."""
        return render_page(self.measurements, FILES)

    def write(self, folder: str | os.PathLike[str], *, excel: bool = False) -> None:
        """Write the three files. Only those of an earlier audit are ever replaced.

        With `excel`, `items.csv` gets the byte-order mark that Excel needs to show accents.
        """
        logger.info("Writing the results")
        writers = summary_and_page(self.summary, self.to_html) | {
            "items.csv": lambda path: write_csv(self.items, path, excel=excel)
        }
        write_folder(Path(folder), writers, self.input_files)

    def __repr__(self) -> str:
        return "\n".join(self.findings)


def audit_links(
    links: Source | Mapping[str, Source],
    items: Source | None = None,
    *,
    ids: Source | Sequence[Any] | None = None,
    threads: int | None = None,
    **options: Any,
) -> Audit:
    """Audit the lists of a recommender, or compare several that a mapping names.

    `links` is a path, a data frame, a SciPy sparse matrix or a NumPy array. `items` is a path or a
    data frame. `ids` names the rows of a matrix. The options are the fields of `AuditSettings`,
    such as `top`, `entries`, `kind` and `seed`. Bad input raises `InputError`.

    >>> links = pd.DataFrame({"source": ["a", "b", "c"], "target": ["b", "a", "a"]})
    >>> audit_links(links).findings[1]
    '1 item (33%) is never recommended. No list links to such an orphan, so no click leads there.'
    """
    settings = checked(AuditSettings, options)
    sources = named_sources(links)
    if not 1 <= len(sources) <= MAX_COMPARED:
        raise InputError(f"One page compares 1 to {MAX_COMPARED} inputs, not {len(sources)}.")
    threads = threads or available_cores()
    inputs = load_inputs(sources, items, ids, settings, settings.growth_up_to, threads)
    return Audit(measure_inputs(inputs, settings, threads), paths_in(*sources.values(), items, ids))


def named_sources(links: Source | Mapping[str, Source]) -> dict[str, Source]:
    """A mapping as it is, a file under its name, and anything else as `links`."""
    if isinstance(links, Mapping) and not hasattr(links, "shape"):  # A DOK matrix is a mapping.
        return {str(name): source for name, source in links.items()}
    return {Path(links).name if isinstance(links, str | os.PathLike) else "links": links}


def paths_in(*sources: Source) -> tuple[Path, ...]:
    """Those of the sources that are files."""
    return tuple(Path(source) for source in sources if isinstance(source, str | os.PathLike))
