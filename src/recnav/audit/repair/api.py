"""A repair from end to end, for Python and for the command line."""

import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from recnav.audit.api import named_sources, paths_in
from recnav.audit.findings import Finding
from recnav.audit.folder import PAGE, summary_and_page, write_folder
from recnav.audit.inputs.lists import Lists
from recnav.audit.inputs.load import Inputs, Source, load_inputs
from recnav.audit.measure import Measurements, measure_inputs
from recnav.audit.page.render import render_page
from recnav.audit.repair.evidence import gather_evidence
from recnav.audit.repair.findings import repair_findings
from recnav.audit.repair.mend import Mended, mend
from recnav.audit.repair.rules import REASONS, left_out, rules_of
from recnav.compute.threads import available_cores
from recnav.errors import InputError
from recnav.files.spreadsheet import write_csv
from recnav.networks.files import network_table
from recnav.settings.audit import checked
from recnav.settings.repair import RepairSettings

logger = logging.getLogger(__name__)

FILES = ("links.csv", "swaps.csv", "unreachable.csv", "summary.json", PAGE)
_SHOWN = 12


@dataclass(frozen=True, eq=False, repr=False)
class Repair:
    """The result of `repair_links`."""

    measurements: Measurements
    mended: Mended
    reasons: pd.Series
    input_files: tuple[Path, ...] = ()

    @property
    def summary(self) -> dict[str, Any]:
        """What `summary.json` holds: the account of the repair, and an audit before and after."""
        before, after = (one.summary for one in self.measurements.measured)
        return {**self.mended.summary, "before": before, "after": after}

    @cached_property
    def links(self) -> pd.DataFrame:
        """What `links.csv` holds."""
        table = network_table(self.mended.network, self.measurements.items.ids)
        return table.select(["source", "target", "rank"]).to_pandas()

    @cached_property
    def swaps(self) -> pd.DataFrame:
        """What `swaps.csv` holds."""
        swaps = self.mended.swaps
        named = [
            self._named(swaps[role].to_numpy(), role) for role in ("source", "removed", "added")
        ]
        rest = ["rank", "removed_rank", "removed_similarity", "added_similarity", "evidence"]
        return pd.concat([*named, swaps[rest]], axis=1)

    @cached_property
    def unreachable(self) -> pd.DataFrame:
        """What `unreachable.csv` holds."""
        reasons = self.reasons.reset_index(drop=True)
        named = self._named(self.reasons.index.to_numpy(), "item")
        named = named.rename(columns={"item_title": "title"})
        return named.assign(reason=reasons, explanation=reasons.map(REASONS))

    @property
    def findings(self) -> list[str]:
        """The verdict and the other findings, in plain words."""
        return [f"{finding.lead} {finding.detail}".strip() for finding in self.worded()]

    def worded(self) -> list[Finding]:
        """The findings, each in its parts."""
        return repair_findings(self.measurements, self.mended.summary)

    def to_html(self) -> str:
        """What `report.html` holds."""
        swaps = self.swaps
        is_blind = (swaps["evidence"] == "none").to_numpy()
        sources = self.mended.swaps["source"].to_numpy()
        return render_page(
            self.measurements,
            FILES,
            "repair.html",
            findings=self.worded(),
            repair=self.mended.summary,
            swaps=self._weightiest(swaps[~is_blind], sources[~is_blind]),
            blind_swaps=self._weightiest(swaps[is_blind], sources[is_blind]),
            unreachable=self._weightiest(self.unreachable, self.reasons.index.to_numpy()),
        )

    def write(self, folder: str | os.PathLike[str], *, excel: bool = False) -> None:
        """Write the five files. Only those of an earlier run are ever replaced.

        With `excel`, the tables with titles get the byte-order mark that Excel needs for accents.
        """
        logger.info("Writing the results")
        writers = {
            "links.csv": lambda path: write_csv(self.links, path),
            "swaps.csv": lambda path: write_csv(self.swaps, path, excel=excel),
            "unreachable.csv": lambda path: write_csv(self.unreachable, path, excel=excel),
            **summary_and_page(self.summary, self.to_html),
        }
        write_folder(Path(folder), writers, self.input_files)

    def __repr__(self) -> str:
        return "\n".join(self.findings)

    def _named(self, positions: np.ndarray, role: str) -> pd.DataFrame:
        """The id and title at each position, and nothing at -1."""
        items, rows = self.measurements.items, pa.array(positions, mask=positions < 0)
        titles = items.frame["title"] if "title" in items.frame else pa.nulls(len(items))
        columns = {role: items.ids, f"{role}_title": pa.array(titles, pa.large_string())}
        return pa.table(columns).take(rows).to_pandas()

    def _weightiest(self, rows: pd.DataFrame, positions: np.ndarray) -> list[dict[str, Any]]:
        """One row for each of the items with the most weight, or else the most links in."""
        items, before = self.measurements.items.frame, self.measurements.measured[0]
        weight = items["weight"].to_numpy() if "weight" in items else before.reach.in_degree
        firsts = np.unique(positions, return_index=True)[1]
        shown = rows.iloc[firsts[np.argsort(-weight[positions[firsts]], kind="stable")[:_SHOWN]]]
        return shown.astype(object).where(shown.notna(), None).to_dict("records")


def repair_links(
    links: Source,
    items: Source | None = None,
    *,
    ids: Source | Sequence[Any] | None = None,
    exclude: Iterable[Any] = (),
    exclude_file: Source | None = None,
    threads: int | None = None,
    **options: Any,
) -> Repair:
    """Connect the lists of a recommender and make them navigable, under floors on relevance.

    The inputs are those of `audit_links`. Nothing may link to the ids in `exclude` or in the table
    `exclude_file`. The options are the fields of `RepairSettings`, such as `fewest_swaps`, `pin`,
    `within`, `fill` and `floor`.

    >>> links = pd.DataFrame({"source": ["a", "b", "c"], "target": ["b", "a", "a"]})
    >>> repair_links(links).findings[0][:47]
    'Every item can now be reached from every other.'
    """
    settings = checked(RepairSettings, options)
    sources = named_sources(links)
    if len(sources) != 1:
        raise InputError(f"A repair takes one input, not {len(sources)}.")
    threads = threads or available_cores()
    pool = max(settings.pool, 2 * (settings.top or 0), settings.fill or 0)
    inputs = load_inputs(sources, items, ids, settings, pool, threads)
    catalog, (before,) = inputs.items, inputs.lists
    entries = catalog.positions(settings.entries, "entry page")
    rules, notes = rules_of(catalog, settings, exclude, exclude_file)

    evidence = gather_evidence(before, catalog.ids, rules, pool, settings.seed, threads)
    mended = mend(evidence, rules, settings, threads)
    del evidence
    reasons = left_out(mended.network, rules, entries)
    mended.summary.update(
        within=settings.within,
        groups=int(rules.groups.max()) + 1,
        connected_in_group=len(catalog) - int((reasons != "no_entry").sum()),
        unreachable=len(reasons),
        unreachable_by_reason={
            reason: number for reason in REASONS if (number := int((reasons == reason).sum()))
        },
    )
    network, circular = mended.network, not settings.fewest_swaps
    pair = [
        replace(before, notes=(*before.notes, *notes)),
        Lists("repaired", network, network, before.similarities, "", optimises_similarity=circular),
    ]
    measurements = measure_inputs(Inputs(catalog, pair), settings, threads)
    return Repair(measurements, mended, reasons, paths_in(links, items, ids, exclude_file))
