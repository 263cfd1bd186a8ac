"""Where the marks of the page's charts go. The templates turn them into SVG."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

_MOST_BARS = 40
_MOST_TICKS = 8
_LARGEST_RADIUS = 52
_SMALLEST_RADIUS = 2.5
_EMPTY_RADIUS = 7.0
_LABEL_HEIGHT = 40.0
_BOW_TIE_COLUMNS = (56, 190, 324)
_BOW_TIE_FLOWS = (
    *(("in", "scc"), ("scc", "out"), ("in", "tl_in")),
    *(("tl_out", "out"), ("in", "tube"), ("tube", "out")),
)


class Bar(NamedTuple):
    """A histogram's bar. Its place and size are percentages of the plot."""

    label: str
    items: int
    x: float
    width: float
    height: float


class Histogram(NamedTuple):
    bars: list[Bar]
    ticks: list[tuple[float, int]]
    top: int


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    label_y: float


class BowTieDrawing(NamedTuple):
    parts: dict[str, Disc]
    arrows: list[tuple[float, ...]]
    height: float


def histograms(series: list[np.ndarray]) -> list[Histogram]:
    """Of the values that are not negative, on shared axes. Each series needs one such value."""
    series = [values[values >= 0] for values in series]
    low = min(int(values.min()) for values in series)
    high = max(int(values.max()) for values in series)
    step = math.ceil((high - low + 1) / _MOST_BARS)
    counts = [np.bincount((values - low) // step).tolist() for values in series]
    top = 2 * _round_up(math.ceil(max(map(max, counts)) / 2))
    width = 100 / max(_MOST_TICKS, *map(len, counts))
    ticks = [((tick - low + 0.5) / step * width, tick) for tick in round_ticks(low, high)]

    def bar(place: int, count: int) -> Bar:
        first = low + place * step
        label = f"{first}" if step == 1 else f"{first}–{first + step - 1}"
        return Bar(label, count, (place + 0.08) * width, 0.84 * width, 100 * count / top)

    return [Histogram([bar(*each) for each in enumerate(own)], ticks, top) for own in counts]


def round_ticks(low: int, high: int) -> list[int]:
    """A few round numbers in the range.

    >>> round_ticks(1, 20), round_ticks(3, 5)
    ([5, 10, 15, 20], [3, 4, 5])
    """
    step = _round_up(math.ceil((high - low + 1) / _MOST_TICKS), (1, 2, 5, 10))
    return list(range(math.ceil(low / step) * step, high + 1, step))


def growth_points(summary: dict[str, Any], key: str, longest: int) -> list[tuple[float, float]]:
    """A share of the items over N, in percentages of the plot from its top left."""
    return [
        (x_of(row["n"], longest), 100 - 100 * row[key] / summary["items"])
        for row in summary["growth"]
    ]


def x_of(n: int, longest: int) -> float:
    return 100 * (n - 1) / max(longest - 1, 1)


def bow_tie(sizes: dict[str, int]) -> BowTieDrawing:
    """Areas follow the sizes, except that a part with any item stays visible."""
    scale = _LARGEST_RADIUS / math.sqrt(max(sizes.values()))
    radii = {name: max(scale * math.sqrt(size), _SMALLEST_RADIUS) for name, size in sizes.items()}
    lower = [name if sizes[name] else None for name in ("tl_in", "tube", "tl_out")]
    rows: list[Sequence[str | None]] = [("in", "scc", "out"), lower]
    if sizes["other"] and None in lower:
        lower[lower.index(None)] = "other"
    elif sizes["other"]:
        rows.append((None, "other", None))
    parts, y = {}, _LABEL_HEIGHT
    for row in filter(any, rows):
        reach = max(_EMPTY_RADIUS, *(radii[name] for name in row if name))
        for x, name in zip(_BOW_TIE_COLUMNS, row, strict=True):
            if name:
                radius = radii[name] if sizes[name] else _EMPTY_RADIUS
                label = 14 if row is rows[0] else y + reach + radius + 18
                parts[name] = Disc(x, y + reach, radius, label)
        y += 2 * reach + _LABEL_HEIGHT
    arrows = [_arrow(parts[a], parts[b]) for a, b in _BOW_TIE_FLOWS if sizes[a] and sizes[b]]
    return BowTieDrawing(parts, arrows, y if any(lower) else y - _LABEL_HEIGHT)


def _arrow(start: Disc, end: Disc) -> tuple[float, ...]:
    """The ends of a line between two discs that keeps clear of both."""
    tail, head = np.array(start[:2]), np.array(end[:2])
    heading = (head - tail) / math.dist(tail, head)
    return *(tail + heading * (start.radius + 5)), *(head - heading * (end.radius + 5))


def _round_up(number: int, steps: tuple[float, ...] = (1, 1.5, 2, 3, 4, 5, 6, 8, 10)) -> int:
    scale = 10 ** int(math.log10(number))
    return next(math.ceil(step * scale) for step in steps if step * scale >= number)
