"""The figures, and which networks each shows. Snakemake's process reads this, so it draws none."""

from typing import Annotated, Any, NamedTuple

from pydantic import Field

from recnav.settings.base import Count, Name, Section

PAPER_KNOWLEDGE = ("title", "neighbors", "wikipedia")

# In the order of their numbers: each figure's kind, and the tables that it is drawn from.
FIGURES = {
    "piece": ("piece", ()),
    "reachability": ("reachability", ("reachability", "eccentricities")),
    "shares": ("shares", ("reachability",)),
    "bow_tie": ("bow_tie", ("reachability",)),
    "flows": ("flows", ("reachability", "membership")),
    "walks": ("walks", ("walks",)),
    "point_to_point": ("success", ("navigability", "success_by_step")),
    "berrypicking": ("success", ("navigability", "success_by_step")),
    "foraging": ("success", ("navigability", "success_by_step")),
    "tradeoff": ("tradeoff", ("reachability", "navigability")),
}


class Panel(NamedTuple):
    """The networks of one dataset and algorithm, as a figure names them."""

    dataset: str
    algorithm: str
    label: str
    synthetic: bool

    @property
    def key(self) -> tuple[str, str]:
        """The `panel` of its networks' keys."""
        return self.dataset, self.algorithm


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


class Shown(NamedTuple):
    """The networks and walks that there are to show."""

    panels: list[Panel]
    example: Panel
    """The one of figures 1 and 6."""
    bases: dict[str, str]
    """Each diversifier, the baseline first, and the method whose colour it takes."""
    n: list[int]
    simulated_n: list[int]
    milestone_n: list[int]
    scenarios: dict[str, str | None]
    """Each scenario, and the built-in one that it is a variant of."""
    walker: str
    confidence: float
    settings: FigureSettings
    has_accuracy: bool = False

    def tables(self, figure: str) -> tuple[str, ...]:
        """The tables that a figure is drawn from. Any other name is that of a scenario."""
        further = ("accuracy",) * (figure == "tradeoff" and self.has_accuracy)
        return FIGURES.get(figure, FIGURES["foraging"])[1] + further

    def arguments(self, figure: str) -> dict[str, Any]:
        """What a figure is given besides its tables."""
        chosen, baseline = self.settings, next(iter(self.bases))
        lines = {"panels": self.panels, "bases": self.bases}
        single = {"panels": self.panels, "diversifier": baseline}
        match figure:
            case "piece":
                n = nearest(chosen.piece_n, self.n)
                return {"panel": self.example, "n": n, "most": chosen.piece_items}
            case "reachability":
                return lines | {"n": nearest(chosen.eccentricity_n, self.n)}
            case "shares":
                return {"panels": self.panels}
            case "bow_tie":
                return single | {"n": nearest(chosen.bow_tie_n, self.n)}
            case "flows":
                lengths = [n for n in self.milestone_n if n in self.n]
                return single | {"lengths": lengths if len(lengths) > 1 else self.n}
            case "walks":
                n, most = nearest(chosen.walk_n, self.simulated_n), chosen.walk_steps
                return {"panel": self.example, "diversifier": baseline, "n": n, "most_steps": most}
            case "tradeoff":
                n = nearest(chosen.tradeoff_n, self.simulated_n)
                return (
                    lines
                    | self._run("point_to_point")
                    | {"n": n, "knowledge": chosen.tradeoff_knowledge}
                )
        return (
            lines
            | self._run(figure)
            | {
                "lengths": [nearest(n, self.simulated_n) for n in chosen.success_n],
                "knowledge": chosen.knowledge,
                "confidence": self.confidence,
            }
        )

    def _run(self, scenario: str) -> dict[str, str]:
        """A variant stands in for a built-in scenario that was not simulated."""
        names = [name for name, base in self.scenarios.items() if scenario in (name, base)]
        return {
            "scenario": scenario if scenario in names or not names else names[0],
            "walker": self.walker,
        }


def nearest(n: int, lengths: list[int]) -> int:
    """The length closest to n; of two, the shorter."""
    return min(lengths, key=lambda length: abs(length - n))
