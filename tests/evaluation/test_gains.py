import numpy as np
import pandas as pd

from recnav.evaluation.gains import gain_table
from recnav.navigation.outcomes import Outcomes, Run
from recnav.report.figures.canvas import drawing
from recnav.report.figures.looks import diversifier_looks
from recnav.report.figures.tradeoff import tradeoff_figure
from recnav.settings.base import NetworkKey
from recnav.settings.figures import Panel
from recnav.settings.measures import IntervalSettings
from recnav.study.config.study import load_settings


def runs(**successes):
    """Of 100 missions, the first so many succeed with each kind of knowledge."""
    return {
        Run("point_to_point", "greedy", knowledge): Outcomes(
            np.ones(100, int), (np.arange(100) < count).astype(int), np.ones(count, int)
        )
        for knowledge, count in successes.items()
    }


def test_each_row_has_its_own_best_rival_and_a_paired_verdict():
    found = {
        "none": runs(a=99, b=99, c=99, d=99),
        "random": runs(a=20, b=10, c=40, d=1),
        "exprel": runs(a=10, b=50, c=0),
        "ours": runs(a=60, b=25, c=41, d=50),
    }
    walked = {NetworkKey("films", "cf", name, 5): each for name, each in found.items()}
    table = gain_table(walked, ["random", "exprel"], IntervalSettings(), 0)
    columns = ["diversifier", "knowledge", "rival", "ratio", "failure_ratio", "verdict"]
    assert table[columns].to_numpy().tolist() == [
        ["ours", "a", "random", 3, 0.5, "win"],
        ["ours", "b", "exprel", 0.5, 1.5, "loss"],
        ["ours", "c", "random", 1.025, round(59 / 60, 6), "tie"],
    ]


def test_further_walkers_can_be_kept_to_some_diversifiers():
    settings = load_settings({"walkers": ["teleport", "greedy"], "further_walkers_on": ["random"]})
    counts = [len(settings.walkers_on(name)) for name in ("none", "random", "exprel")]
    assert counts == [2, 2, 1]


def test_the_tradeoff_puts_each_diversifier_at_its_relevance():
    names = {"dataset": "films", "algorithm": "cf", "n": 5, "diversifier": ["none", "navigable"]}
    networks = pd.DataFrame(names | {"relevance": [1, 0.95], "largest_scc": [7, 10], "items": 10})
    success = dict.fromkeys(["success", "ci_low", "ci_high"], (0.1, 0.4))
    how = {"scenario": "point_to_point", "knowledge": "similarity", "walker": "greedy"}
    walks = pd.DataFrame(names | success | how | {"missions": 9, "circular": [False, True]})
    looks = diversifier_looks({name: name for name in names["diversifier"]})
    with drawing():
        panel = Panel("films", "cf", "Films", False)
        figure = tradeoff_figure(
            networks, walks, panels=[panel], looks=looks, knowledge=["title", "similarity"]
        )
    marks = [
        [
            (*line.get_xydata()[0], line.get_mfc())
            for line in axes.lines
            if len(line.get_xdata()) == 1
        ]
        for axes in figure.axes
    ]
    assert marks == [
        [(100, 70, "#000000"), (95, 100, "#D55E00")],
        [(100, 10, "#000000"), (95, 40, "white")],
    ]
