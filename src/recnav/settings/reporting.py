"""What the figures show, and the thresholds by which the paper's claims are judged."""

from typing import Annotated, NamedTuple

from pydantic import Field

from recnav.settings.base import Count, Name, Section, Share

PAPER_KNOWLEDGE = ("title", "neighbors", "wikipedia")


class Panel(NamedTuple):
    """The networks of one dataset and algorithm, as a figure names them."""

    dataset: str
    algorithm: str
    label: str
    synthetic: bool


class FigureSettings(Section):
    """An N that the study does not have gives way to the nearest that it has."""

    dpi: Annotated[int, Field(ge=50, le=1200)] = 200
    """The resolution of the PNG files."""
    example: Annotated[str, Field(pattern="^[^/]+/[^/]+$")] | None = None
    """The `dataset/algorithm` of figures 1 and 6. By default the first that is not synthetic."""
    piece_n: Count = 2
    """The N of figure 1."""
    piece_items: Annotated[int, Field(ge=2, le=18)] = 11
    """How many items figure 1 shows."""
    eccentricity_n: Count = 5
    """The N of the eccentricities in figure 2."""
    bow_tie_n: Count = 5
    """The N of figure 4."""
    walk_n: Count = 20
    """The N of figure 6, from `simulated_n`."""
    walk_knowledge: Name = "neighbors"
    """What the walker of figure 6 knows. Where the catalogue lacks it, the first that it has."""
    walk_steps: Annotated[int, Field(ge=1, le=60)] = 14
    """The most steps of a walk that figure 6 shows."""
    success_n: Annotated[list[Count], Field(min_length=1)] = [5, 20]
    """The N of figures 7 to 9, from `simulated_n`."""
    knowledge: Annotated[list[Name], Field(min_length=1)] = list(PAPER_KNOWLEDGE)
    """Figures 7 to 9 show the best of these, or where none was simulated, of the other kinds."""
    tradeoff_n: Count = 5
    """The N of figure 10, from `simulated_n`."""
    tradeoff_knowledge: list[Name] = ["metadata", "similarity", "neighbors", "title"]
    """The kinds of knowledge that figure 10 shows."""


class ClaimSettings(Section):
    """Numbers for what the paper says only in words."""

    tolerance: Share = 0.02
    """By how much a share may miss a range that the paper states."""
    most: Share = 0.5
    """The share that "most" must exceed."""
    notable: Share = 0.05
    """The share of all items from which a part of the bow tie is notable."""
    little: Share = 0.05
    """The largest gain in success that counts as little."""


class GraphToolSettings(Section):
    """Maps, caves and the check against graph-tool."""

    n: Count = 5
    """The N of the targets `maps` and `caves`, or the nearest in `n`."""
    map_titles: Annotated[int, Field(ge=0, le=100)] = 14
    """How many of the most recommended items a map names."""
    cave_titles: Count = 8
    """How many titles stand for a cave."""
    most_items: Count = 100_000
    """The largest catalogue that gets a map or caves."""
    verified_eccentricities: Count = 5000
    """How many eccentricities of one network `verify` recomputes at most."""


class ReportingSettings(Section):
    """The top-level keys about figures, claims and graph-tool."""

    figures: FigureSettings = FigureSettings()
    """What the figures show."""
    claims: ClaimSettings = ClaimSettings()
    """How the paper's claims are judged."""
    graph_tool: GraphToolSettings = GraphToolSettings()
    """Maps, caves and the check against graph-tool."""
