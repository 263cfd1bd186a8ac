"""The outcomes of all walks, merged into tables."""

from collections.abc import Collection, Mapping

import numpy as np
import pandas as pd

from recnav.navigation.files import Outcomes, Run
from recnav.navigation.success import success_by_step, success_table
from recnav.settings.measures import IntervalSettings
from recnav.settings.study import NetworkKey

Walked = Mapping[NetworkKey, Mapping[Run, Outcomes]]

_MEASURES = ("completed", "difference", "difference_low", "difference_high")


def navigability_table(
    walked: Walked,
    optimisers: Collection[str],
    intervals: IntervalSettings,
    seed: int,
    origins: Mapping[str, Mapping[str, str]] | None = None,
) -> pd.DataFrame:
    """One row for each network, scenario, knowledge and walker.

    `optimisers` are the diversifiers for which `similarity` knowledge is circular. `origins`
    names, for each kind of method, the built-in one behind each variant.
    """
    scenario_of, knowledge_of = (
        (origins or {}).get(kind, {}) for kind in ("scenarios", "knowledge")
    )
    rows = []
    for key, runs in walked.items():
        baselines = walked[key._replace(diversifier="none")]
        for scenario in dict.fromkeys(run.scenario for run in runs):
            alike = [run for run in runs if run.scenario == scenario]
            wanted = runs[alike[0]].wanted
            found = np.array([runs[run].found for run in alike])
            baseline = np.array([baselines[run].found for run in alike])
            measures = success_table(found, wanted, intervals, seed, baseline)
            for place, run in enumerate(alike):
                built_in = run._replace(
                    scenario=scenario_of.get(scenario, scenario),
                    knowledge=knowledge_of.get(run.knowledge, run.knowledge),
                )
                rows.append(
                    {
                        **key._asdict(),
                        **run._asdict(),
                        **{name: values[place] for name, values in measures.items()},
                        "missions": len(wanted),
                        "circular": is_circular(built_in, key.diversifier in optimisers),
                    }
                )
    leading = [*NetworkKey._fields, "scenario", "knowledge", "success", "ci_low", "ci_high"]
    return pd.DataFrame(rows, columns=[*leading, "walker", "missions", *_MEASURES, "circular"])


def is_circular(run: Run, optimises_similarity: bool) -> bool:
    """Whether the knowledge is the very thing that made the goals, or that made the network."""
    if run.knowledge == "metadata":
        return run.scenario in {"berrypicking", "foraging"}
    return run.knowledge == "similarity" and optimises_similarity


def curve_table(walked: Walked, last_steps: Mapping[str, int]) -> pd.DataFrame:
    """Success after each number of steps, up to each scenario's last."""
    names, curves = [], []
    for key, runs in walked.items():
        for run, (wanted, found, steps) in runs.items():
            worth = np.repeat(1 / wanted, found) / len(wanted)
            names.append((*key, run.scenario, run.knowledge, run.walker))
            curves.append(success_by_step(steps, worth, last_steps[run.scenario]))
    labels = pd.DataFrame(names, columns=[*NetworkKey._fields, "scenario", "knowledge", "walker"])
    table = labels.astype("category").loc[labels.index.repeat(list(map(len, curves)))]
    return table.assign(
        step=table.groupby(level=0).cumcount(), success=np.concatenate([[], *curves])
    )
