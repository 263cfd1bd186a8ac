"""Figures 1 and 6, which show users' titles."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.patches import FancyArrowPatch

from recnav.navigation.missions import Missions
from recnav.navigation.walker import Walks
from recnav.network import Network
from recnav.report.example_walks import example_walk
from recnav.report.figures.piece import piece_figure
from recnav.report.figures.walks import walks_figure
from recnav.settings.figures import Panel

pytestmark = pytest.mark.filterwarnings("error")

PANEL = Panel("shop", "cf", "Shop, CF", True)
TITLES = [r"$5 or $\bad{", "千と千尋の神隠し", None, "W" * 300, "Two\nlines\x00 " + "word " * 60]
ITEMS = pd.DataFrame({"item": list("abcde"), "title": TITLES, "ratings": None, "year": None})
NETWORK = Network.from_lists([[1, 2], [0], [3], [4], []])


def test_any_title_is_drawn_as_text_within_its_box(words_of):
    figure = piece_figure(NETWORK, ITEMS, PANEL, 2, 11)
    assert {TITLES[0], "[b]", "[c]", "synthetic data"} <= set(words_of(figure))
    arrows = [patch for patch in figure.axes[0].patches if isinstance(patch, FancyArrowPatch)]
    assert sorted(arrow.get_arrowstyle().arrow for arrow in arrows) == ["-|>"] * 3 + ["<|-|>"]


def test_links_that_leave_the_piece_are_counted(words_of):
    assert words_of(piece_figure(NETWORK, ITEMS, PANEL, 2, 3)).count("+1") == 1


def test_a_network_without_links_gives_one_box(words_of):
    words = words_of(piece_figure(Network.from_lists([[]] * 5), ITEMS, PANEL, 2, 11))
    assert any(word.startswith("1 of 5 items") for word in words)


def traced(most_steps):
    missions = Missions.of([0, 0, 3], [[[1]], [[3]], [[0]]])
    paths = np.array([[1, -1, -1, -1], [1, 0, 2, 3], [4, 3, -1, -1]])
    walks = Walks(np.array([[1], [4], [0]]), paths)
    return example_walk(walks, missions, NETWORK, ITEMS, most_steps)


def test_the_example_is_the_longest_walk_that_succeeds_in_time():
    assert traced(3)["item"].tolist() == ["a", "b"]
    walk = traced(4)
    assert walk["item"].tolist() == ["a", "b", "a", "c", "d"]
    assert walk["move"].tolist() == ["start", "click", "back", "click", "find"]


def test_a_walk_is_drawn_page_by_page_and_cut_if_long(words_of):
    run = {"scenario": "point_to_point", "walker": "greedy", "knowledge": "title"}
    words = words_of(
        walks_figure(traced(4).assign(**run, completed=0.5, circular=False), PANEL, 5, 3)
    )
    assert {TITLES[0], "[b]", "step back", "and 1 more", "synthetic data"} <= set(words)
