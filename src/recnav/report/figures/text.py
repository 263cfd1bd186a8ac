"""Words in figures: headings, numbers, and users' titles."""

from collections.abc import Callable
from functools import cache
from itertools import groupby

from fontTools.ttLib import TTFont
from matplotlib.font_manager import FontProperties, findfont

from recnav.report.figures.canvas import FONT, NORMAL, WARNING, Figure
from recnav.settings.figures import Panel

_SYNTHETIC = "synthetic data"
_BOLD_IS_WIDER = 1.15


def write(figure: Figure, x: float, y: float, text: str, **style: object) -> None:
    """Put text at so many inches from the figure's top left corner."""
    width, height = figure.get_size_inches()
    figure.text(x / width, 1 - y / height, text, **style)  # type: ignore[arg-type]


def heading(figure: Figure, x: float, y: float, room: float, panel: Panel, more: str = "") -> None:
    """Name the networks shown, in at most `room` inches, and mark them if they are synthetic."""
    room -= panel.synthetic * (width_of(_SYNTHETIC, NORMAL) + 0.1)
    size = NORMAL * _BOLD_IS_WIDER
    text = fit(label_of(panel), room - width_of(more, size), size) + more
    write(figure, x, y, text, weight="bold")
    if panel.synthetic:
        write(figure, x + width_of(text, size) + 0.08, y, _SYNTHETIC, color=WARNING)


def label_of(panel: Panel) -> str:
    """The panel's label, or the names in its paths if the font cannot draw that."""
    label = " ".join(panel.label.split())
    return label if drawable(label) == label else f"{panel.dataset}, {panel.algorithm}"


def title_of(item: object, title: object) -> str:
    """A title that the font can draw. The id stands in for what is missing or cannot be drawn.

    >>> title_of("7", "Ran (乱)"), title_of("7", "千と千尋"), title_of("7", None)
    ('Ran (…) [7]', '[7]', '[7]')
    """
    text = " ".join(title.split()) if isinstance(title, str) else ""
    shown = drawable(text)
    if text and shown == text:
        return text
    return f"{shown} " * any(map(str.isalnum, shown)) + f"[{drawable(str(item))}]"


def fit(text: str, room: float, size: float) -> str:
    """The text, cut with an ellipsis if it is wider than `room` inches at this font size."""
    if width_of(text, size) <= room:
        return text
    length = _most(len(text), lambda count: width_of(text[:count] + "…", size) <= room)
    return text[:length].rstrip() + "…"


def wrap(text: str, room: float, size: float, lines: int) -> str:
    """The text broken between words into at most so many lines of `room` inches."""
    words = text.split()
    count = _most(len(words), lambda count: width_of(" ".join(words[:count]), size) <= room)
    if lines == 1 or count in {0, len(words)}:
        return fit(text, room, size)
    return " ".join(words[:count]) + "\n" + wrap(" ".join(words[count:]), room, size, lines - 1)


def width_of(text: str, size: float) -> float:
    """The width in inches, without kerning: much faster than laying the text out."""
    return sum(_advances().get(letter, 1) for letter in text) * size / 72


def drawable(text: str) -> str:
    """The text with an ellipsis for each run of letters that the font lacks."""
    runs = groupby(text, lambda letter: letter in _advances())
    return "".join("".join(letters) if known else "…" for known, letters in runs)


def _most(limit: int, fits: Callable[[int], bool]) -> int:
    return next((count - 1 for count in range(1, limit + 1) if not fits(count)), limit)


@cache
def _advances() -> dict[str, float]:
    """The width of each letter that the font has, in ems."""
    with TTFont(findfont(FontProperties(family=[FONT]))) as font:
        em, metrics = font["head"].unitsPerEm, font["hmtx"]
        return {chr(code): metrics[name][0] / em for code, name in font.getBestCmap().items()}


def lists_of(diversifier: str) -> str:
    """Which lists a figure shows, for its note."""
    return "No diversifier" if diversifier == "none" else drawable(diversifier)
