"""The style of all figures, and how they are stored."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib.figure
import matplotlib.style
from matplotlib.axes import Axes

# The text width and column width of a two-column paper. All lengths are in inches.
PAGE_WIDTH, COLUMN_WIDTH = 7.0, 3.35
FONT = "DejaVu Sans"  # ships with Matplotlib, so every machine draws the same
NORMAL, SMALL = 7.5, 6.5
INK, MUTED, FAINT, WARNING = "#222222", "#666666", "#E6E6E6", "#B2182B"

_STYLE: dict[str, Any] = {
    "font.family": FONT,
    "font.size": NORMAL,
    "text.parse_math": False,
    "text.color": INK,
    "text.hinting": "no_hinting",
    "pdf.fonttype": 42,
    "axes.labelsize": 7,
    "axes.linewidth": 0.5,
    "axes.edgecolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "lines.linewidth": 1.1,
    "patch.linewidth": 0.5,
    "legend.frameon": False,
    "legend.fontsize": 7,
    "legend.borderpad": 0,
    "legend.borderaxespad": 0,
    "legend.columnspacing": 1.4,
    "legend.handletextpad": 0.5,
    **{
        f"{axis}tick.{key}": value
        for axis in "xy"
        for key, value in {
            "labelsize": SMALL,
            "color": MUTED,
            "labelcolor": INK,
            "major.size": 2,
            "major.width": 0.5,
            "major.pad": 1.5,
        }.items()
    },
}


class Figure(matplotlib.figure.Figure):
    """A figure that a notebook shows even if pyplot was never used."""

    def _repr_png_(self) -> bytes:
        with drawing(), io.BytesIO() as image:
            self.savefig(image, format="png", dpi=130)
            return image.getvalue()


@contextmanager
def drawing() -> Iterator[None]:
    """Make and save figures in here: in our style whatever the user's."""
    with matplotlib.style.context(["default", _STYLE]):
        yield


def save(figure: Figure, pdf: Path, png: Path, dpi: int) -> None:
    """Write both formats. They hold no date, so equal figures are equal files."""
    figure.savefig(pdf, metadata={"CreationDate": None})
    figure.savefig(png, dpi=dpi, pil_kwargs={"compress_level": 3})


def sheet(width: float, height: float) -> tuple[Figure, Axes]:
    """A figure to draw on freely, in inches from its top left corner."""
    figure = Figure((width, height))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    return figure, axes


def notice(text: str) -> Figure:
    """A figure that only says why there is nothing to show."""
    figure, axes = sheet(PAGE_WIDTH, 0.6)
    axes.text(PAGE_WIDTH / 2, 0.3, text, ha="center", va="center")
    return figure
