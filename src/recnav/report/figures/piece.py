"""Figure 1: a small piece of a real network, with its titles."""

from itertools import combinations

import numpy as np
import pandas as pd
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch

from recnav.network import Network
from recnav.report.figures.canvas import COLUMN_WIDTH, INK, MUTED, SMALL, Figure, sheet
from recnav.report.figures.text import heading, title_of, wrap
from recnav.settings.figures import Panel

_BOX = np.array([0.84, 0.38])
_PITCH = np.array([1.22, 0.64])
_RESTARTS = 12


def choose_piece(network: Network, popularity: np.ndarray, most: int) -> list[int]:
    """The most popular item that has links, with all that it leads to, nearest first.

    Where the piece has no link left to follow, the most popular item that links into it joins.

    >>> choose_piece(Network.from_lists([[1], [0], [0], [1], []]), np.array([5, 1, 2, 3, 9]), 3)
    [0, 1, 3]
    """
    ranked = np.argsort(-popularity, kind="stable")
    piece = [int(ranked[np.argmax(network.lengths[ranked] > 0)])]
    while len(piece) < most:
        joining = [
            item for source in piece for item in network.targets_of(source) if item not in piece
        ]
        if not joining:
            sources = np.setdiff1d(network.sources[np.isin(network.targets, piece)], piece)
            if not len(sources):
                break
            joining = [int(sources[np.argmax(popularity[sources])])]
        piece.append(joining[0])
    return piece


def piece_figure(network: Network, items: pd.DataFrame, panel: Panel, n: int, most: int) -> Figure:
    """`items` has the column `item`, and perhaps `title` and `ratings`."""
    items = items.reindex(columns=["item", "title", "ratings"])
    popularity = items["ratings"].fillna(0).to_numpy(dtype=float)
    piece = choose_piece(network, popularity if popularity.any() else network.in_degrees, most)
    lists = [network.targets_of(item) for item in piece]
    links = {(a, piece.index(b)) for a, each in enumerate(lists) for b in each if b in piece}
    pairs = sorted({(min(link), max(link)) for link in links})
    places = arrange(len(piece), np.array(pairs, dtype=int).reshape(-1, 2)) * _PITCH
    places += [(COLUMN_WIDTH - places.min(0)[0] - places.max(0)[0]) / 2, 0.48 - places.min(0)[1]]
    foot = places[:, 1].max() + _BOX[1] / 2 + 0.1
    leaving = [sum(target not in piece for target in each) for each in lists]
    note = f"{len(piece)} of {network.size:,} items. An arrow is a recommendation."
    note += "\nA number counts further ones that leave the piece." * any(leaving)
    figure, axes = sheet(COLUMN_WIDTH, foot + 0.16 + 0.11 * any(leaving))
    heading(figure, 0.05, 0.15, COLUMN_WIDTH - 0.1, panel, f", N = {n}")
    axes.text(0.05, foot, note, size=SMALL, color=MUTED, va="top")
    for item, (x, y), more in zip(piece, places, leaving, strict=True):
        corner = x - _BOX[0] / 2, y - _BOX[1] / 2
        style = "round,pad=0,rounding_size=0.04"
        axes.add_artist(FancyBboxPatch(corner, _BOX[0], _BOX[1], style, fc="#EAF0F7", ec="#4477AA"))
        title = title_of(items["item"].iloc[item], items["title"].iloc[item])
        axes.text(x, y, wrap(title, _BOX[0] - 0.08, SMALL, 3), size=SMALL, ha="center", va="center")
        if more:
            axes.text(corner[0] + _BOX[0], corner[1] - 0.02, f"+{more}", size=SMALL, ha="right")
    for a, b in pairs:
        way = places[b] - places[a]
        rim = way / np.max(np.abs(way) / (_BOX / 2 + 0.01))
        heads = "<|" * ((b, a) in links) + "-" + "|>" * ((a, b) in links)
        ends = tuple(places[a] + rim), tuple(places[b] - rim)
        axes.add_artist(
            FancyArrowPatch(
                *ends, arrowstyle=heads, mutation_scale=6, shrinkA=0, shrinkB=0, color=INK, lw=0.6
            )
        )
    return figure


def arrange(count: int, pairs: np.ndarray) -> np.ndarray:
    """Places in three staggered columns, with short links that seldom cross or pass a box.

    Force layouts know nothing of boxes. This one swaps two places for as long as that helps.
    """
    rows = range(count // 3 + 2)
    spots = np.array([(x, y + (x == 1) / 2) for x in range(3) for y in rows], dtype=float)
    start, way = spots[:, None], spots[None] - spots[:, None]
    lengths = np.square(way * _PITCH).sum(axis=-1)
    along = start[..., None, :] + way[..., None, :] * np.linspace(0, 1, 25)[:, None]
    covers = (np.abs(along[..., None, :] - spots) < _BOX / _PITCH * 0.56).all(axis=-1).any(axis=2)
    offset = spots[None, None] - start[..., None, :]
    sides = way[..., None, 0] * offset[..., 1] - way[..., None, 1] * offset[..., 0]
    parts = sides[..., :, None] * sides[..., None, :] < 0
    crosses = parts & parts.transpose(2, 3, 0, 1)

    def cost(orders: np.ndarray) -> np.ndarray:
        a, b = orders[:, pairs[:, 0]], orders[:, pairs[:, 1]]
        passed = covers[a[..., None], b[..., None], orders[:, None, :count]].sum(axis=(1, 2))
        crossed = crosses[a[..., None], b[..., None], a[:, None], b[:, None]].sum(axis=(1, 2))
        return lengths[a, b].sum(axis=1) + 20 * passed + crossed

    swaps = np.tile(np.arange(len(spots)), (len(spots) * (len(spots) - 1) // 2, 1))
    for swap, (a, b) in zip(swaps, combinations(range(len(spots)), 2), strict=True):
        swap[[a, b]] = b, a
    rng = np.random.default_rng(0)
    orders = np.array([rng.permutation(len(spots)) for _ in range(_RESTARTS)])
    for order in orders:
        while (costs := cost(order[swaps])).min() < cost(order[None])[0] - 1e-9:
            order[:] = order[swaps[costs.argmin()]]
    return spots[orders[cost(orders).argmin(), :count]]
