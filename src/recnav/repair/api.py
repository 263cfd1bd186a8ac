"""A repair from end to end, for Python and for the command line."""

import logging
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Unpack

import numpy as np
import pandas as pd

from recnav._kernels.threads import thread_count
from recnav.audit.api import named_sources, notes_of, paths_in
from recnav.audit.findings import Finding
from recnav.audit.folder import PAGE, summary_and_page, write_folder
from recnav.audit.measure import Measurements, measure_inputs
from recnav.audit.page import render_page
from recnav.errors import InputError, Option
from recnav.io.inputs.gather import load_inputs
from recnav.io.inputs.load import Ids, Source
from recnav.io.spreadsheet import first_executable, write_csv
from recnav.repair.evidence import gather_evidence
from recnav.repair.findings import repair_findings
from recnav.repair.rewrite import Rewritten, rewrite_lists
from recnav.repair.rules import REASONS, left_out, rules_of
from recnav.settings.audit import FurtherOptions, RepairSettings
from recnav.settings.base import checked
from recnav.settings.inputs import Kind
from recnav.settings.method import MethodSpec

logger = logging.getLogger(__name__)

FILES = ("links.csv", "swaps.csv", "unreachable.csv", "summary.json", PAGE)
_SHOWN = 12


def files_of(parquet: bool) -> tuple[str, ...]:
    """The files that a repair writes, the lists first."""
    return ("links.parquet", *FILES[1:]) if parquet else FILES


@dataclass(frozen=True, eq=False, repr=False)
class Repair:
    """What `repair_links` made. `write` stores it, and a notebook shows its findings.

    Attributes
    ----------
    links, swaps, unreachable : pandas.DataFrame
    summary : dict
    findings, notes : list of str

    Examples
    --------
    >>> repair = repair_links(pd.DataFrame({"source": [1, 2, 3], "target": [2, 1, 1]}))
    >>> sorted(repair.links["target"])
    [1, 2, 3]
    """

    measurements: Measurements
    rewritten: Rewritten
    reasons: pd.Series
    input_files: tuple[Path, ...] = ()

    @property
    def summary(self) -> dict[str, Any]:
        """What `summary.json` holds: the account of the repair, and an audit before and after."""
        before, after = (one.summary for one in self.measurements.measured)
        return {**self.rewritten.summary, "before": before, "after": after}

    @cached_property
    def links(self) -> pd.DataFrame:
        """What `links.csv` holds."""
        return self.measurements.catalog.links_of(self.rewritten.network)[
            ["source", "target", "rank"]
        ]

    @cached_property
    def swaps(self) -> pd.DataFrame:
        """What `swaps.csv` holds."""
        swaps = self.rewritten.swaps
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
        return repair_findings(self.measurements, self.rewritten.summary)

    @property
    def notes(self) -> list[str]:
        """How the input was read, with a count of all that was dropped or reinterpreted."""
        return notes_of(self.measurements)

    def to_html(self, *, parquet: bool = False) -> str:
        """What `report.html` shows."""
        swaps = self.swaps
        is_blind = (swaps["evidence"] == "none").to_numpy()
        sources = self.rewritten.swaps["source"].to_numpy()
        return render_page(
            self.measurements,
            files_of(parquet),
            "repair.html",
            findings=self.worded(),
            repair=self.rewritten.summary,
            swaps=self._weightiest(swaps[~is_blind], sources[~is_blind]),
            blind_swaps=self._weightiest(swaps[is_blind], sources[is_blind]),
            unreachable=self._weightiest(self.unreachable, self.reasons.index.to_numpy()),
        )

    def write(
        self, folder: str | os.PathLike[str], *, excel: bool = False, parquet: bool = False
    ) -> None:
        """Write the five files. Only those of an earlier repair, unedited, are ever replaced.

        With `excel`, the tables with titles get the byte-order mark that Excel needs for accents.
        With `parquet`, the lists go to `links.parquet` in place of `links.csv`.
        """
        logger.info("Writing the results")
        if not parquet and (found := first_executable(self.measurements.catalog.ids)):
            raise InputError(
                f"A spreadsheet would run the id {found!r}, so it cannot stand as it is in "
                f"links.csv. Write Parquet instead, with {Option('parquet', True)}."
            )
        writers = {
            files_of(parquet)[0]: lambda path: (
                self.links.to_parquet(path) if parquet else write_csv(self.links, path, exact=True)
            ),
            "swaps.csv": lambda path: write_csv(self.swaps, path, excel=excel),
            "unreachable.csv": lambda path: write_csv(self.unreachable, path, excel=excel),
            **summary_and_page(self.summary, lambda: self.to_html(parquet=parquet)),
        }
        write_folder(Path(folder), writers, self.input_files)

    def __repr__(self) -> str:
        return "\n".join([*self.findings, *self.notes])

    def _named(self, positions: np.ndarray, role: str) -> pd.DataFrame:
        """The id and title at each position, and nothing at -1."""
        ids, titles = (self.measurements.catalog.values_at(positions, x) for x in ("item", "title"))
        return pd.DataFrame({role: ids, f"{role}_title": titles.astype("str")})

    def _weightiest(self, rows: pd.DataFrame, positions: np.ndarray) -> list[dict[str, Any]]:
        """One row for each of the items with the most weight, or else the most links in."""
        weight = self.measurements.importance(self.measurements.measured[0])
        firsts = np.unique(positions, return_index=True)[1]
        shown = rows.iloc[firsts[np.argsort(-weight[positions[firsts]], kind="stable")[:_SHOWN]]]
        return shown.astype(object).where(shown.notna(), None).to_dict("records")


def repair_links(
    links: Source,
    items: Source | None = None,
    *,
    ids: Ids | None = None,
    events: Source | None = None,
    holdout: Source | None = None,
    fewest_swaps: bool = False,
    refine: bool = False,
    floor: float | None = None,
    list_floor: float | None = None,
    click_floor: float | None = None,
    pin: int = 0,
    exclude: Iterable[Any] = (),
    exclude_file: Source | None = None,
    within: str | None = None,
    fill: int | None = None,
    pool: int | None = None,
    objective: Mapping[str, float] | None = None,
    refinement: Mapping[str, Any] | None = None,
    top: int | None = None,
    entries: Iterable[Any] = (),
    kind: Kind | None = None,
    format: Mapping[str, Any] | None = None,
    items_format: Mapping[str, Any] | None = None,
    algorithm: MethodSpec | None = None,
    missions: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    **further: Unpack[FurtherOptions],
) -> Repair:
    """Connect the lists of a recommender and make them navigable, at little cost in clicks.

    Parameters
    ----------
    links, items, ids
        As for `audit_links`, but one input only.
    events : path or table, optional
        Rows of user, item and time, which say what links get clicks. Without them, clicks are
        expected from the input's own ratings, else from the items' weights, else from the lists.
    holdout : path or table, optional
        Other such rows, on which the cost is measured. They have no effect on the lists.
    fewest_swaps : bool
        Whether only to connect the lists.
    refine : bool
        Whether to improve the lists further by simulated walks, under the same floors.
    floor, list_floor : float
        The least relevance of all lists together (0.95), and of each (0.8).
    click_floor : float
        The least share of the expected clicks that is kept (0.99). With 0, clicks play no part.
    pin : int
        How many of each list's first links stay as they are.
    exclude, exclude_file
        Ids, or a path or table of ids, that nothing may link to.
    within : str, optional
        A column of `items`. Links then join only items that have the same value in it.
    fill : int, optional
        The length to which shorter lists are filled.
    pool, objective, refinement
        How many of each item's most similar items are considered (50), and the further options of
        the `navigable` diversifier.
    top, entries, kind, format, items_format, algorithm, missions, seed, threads, **further
        As for `audit_links`.

    Returns
    -------
    Repair

    Examples
    --------
    >>> links = pd.DataFrame({"source": ["a", "b", "c"], "target": ["b", "a", "a"]})
    >>> summary = repair_links(links).summary
    >>> summary["before"]["largest_scc"], summary["after"]["largest_scc"]
    (2, 3)
    """
    given: dict[str, Any] = {
        "top": top,
        "entries": entries,
        "kind": kind,
        "algorithm": algorithm,
        "seed": seed,
    }
    given |= {"missions": missions, "format": format, "items_format": items_format}
    given |= {"fewest_swaps": fewest_swaps, "floor": floor, "list_floor": list_floor, "pin": pin}
    given |= {"within": within, "fill": fill, "pool": pool, "objective": objective}
    given |= {"click_floor": click_floor, "refine": refine, "refinement": refinement}
    settings = checked(RepairSettings, {**given, **further})
    sources = named_sources(links)
    if len(sources) != 1:
        raise InputError(f"A repair takes one input, not {len(sources)}.")
    threads = thread_count(threads)
    pool = max(settings.pool, 2 * (settings.top or 0), settings.fill or 0)
    inputs = load_inputs(
        sources, items, ids, settings, pool, threads,
        events=events, holdout=holdout, needs_events=True,
    )  # fmt: skip
    catalog, (before,) = inputs.catalog, inputs.lists
    entries = catalog.positions(settings.entries, "entry page")
    rules, notes = rules_of(catalog, settings, exclude, exclude_file)

    evidence = gather_evidence(before, catalog.ids, rules, pool, settings.seed, threads)
    rewritten = rewrite_lists(evidence, rules, settings, threads, catalog.items, before.events)
    del evidence
    reasons = left_out(rewritten.network, rules, entries)
    rewritten.summary.update(
        within=settings.within,
        groups=int(rules.groups.max()) + 1,
        connected_in_group=len(catalog) - int((reasons != "no_entry").sum()),
        unreachable=len(reasons),
        unreachable_by_reason={
            reason: number for reason in REASONS if (number := int((reasons == reason).sum()))
        },
    )
    optimised = ["similarity"] * (not settings.fewest_swaps)
    optimised += rewritten.summary["simulated_knowledge"]
    pair = [
        replace(before, notes=(*before.notes, *notes)),
        before.rewritten("repaired", rewritten.network, optimised),
    ]
    measurements = measure_inputs(replace(inputs, lists=pair), settings, threads)
    measured = measurements.measured[1].summary.get("hits_kept")
    rewritten.summary.update(
        clicks_kept=rewritten.summary["expected_clicks_kept"] if measured is None else measured,
        clicks_kept_is_estimate=measured is None,
    )
    files = paths_in(links, items, ids, exclude_file, events, holdout)
    return Repair(measurements, rewritten, reasons, files)
