"""Which of a study's networks the figures show, and under which names."""

from recnav.errors import InputError
from recnav.settings.method import Method
from recnav.settings.methods import PAPER_DIVERSIFIERS
from recnav.settings.reporting import Panel
from recnav.settings.study import NetworkKey, Settings

# Built-in algorithms go by their initials, except those that only name a user's data.
_INITIALS = {"cf", "cb", "mf", "lsa"}


def panels(settings: Settings) -> list[Panel]:
    """Each dataset with each of its algorithms."""
    return [
        panel(settings, dataset, algorithm.name)
        for dataset in settings.datasets
        for algorithm in settings.applicable("algorithms", dataset)
    ]


def panel(settings: Settings, dataset: str, algorithm: str) -> Panel:
    """How figures name one dataset and algorithm."""
    name = algorithm.upper() if algorithm in _INITIALS else algorithm
    label = f"{settings.label_of(dataset)}, {name}"
    return Panel(dataset, algorithm, label, settings.is_synthetic(dataset, algorithm))


def example(settings: Settings) -> Panel:
    """The dataset and algorithm of figures 1 and 6."""
    choices = {f"{each.dataset}/{each.algorithm}": each for each in panels(settings)}
    if settings.figures.example is None:
        return min(choices.values(), key=lambda each: each.synthetic)
    if settings.figures.example not in choices:
        raise InputError(f"figures.example: choose one of {', '.join(choices)}")
    return choices[settings.figures.example]


def example_network(settings: Settings, n: int) -> NetworkKey:
    """The example's undiversified network."""
    return NetworkKey(*example(settings)[:2], "none", n)


def nearest(n: int, lengths: list[int]) -> int:
    """The length closest to n; of two, the shorter."""
    return min(lengths, key=lambda length: abs(length - n))


def milestones(settings: Settings) -> list[int]:
    """The N of figure 5. With fewer than two milestones in the study, it is all of them."""
    lengths = [n for n in settings.milestone_n if n in settings.n]
    return lengths if len(lengths) > 1 else settings.n


def bases(settings: Settings) -> dict[str, str]:
    """Each diversifier, and the method whose colour it takes."""
    return {each.name: each.base or each.function for each in settings.chosen("diversifiers")}


def scenario(settings: Settings, built_in: str) -> str:
    """The name of this built-in scenario, or of a variant if the study has only that."""
    names = [each.name for each in settings.chosen("scenarios") if each.base == built_in]
    return built_in if built_in in names or not names else names[0]


def walk_knowledge(settings: Settings) -> list[Method]:
    """The knowledge that the walker of figure 6 may get, in order of preference."""
    kinds = settings.applicable("knowledge", example(settings).dataset)
    return sorted(kinds, key=lambda kind: kind.name != settings.figures.walk_knowledge)


def rivals(settings: Settings) -> list[str]:
    """Those of the paper's diversifiers that the study has, or else the baseline."""
    return [name for name in PAPER_DIVERSIFIERS if name in bases(settings)] or ["none"]


def has_further_diversifiers(settings: Settings) -> bool:
    """Whether the study goes beyond the paper's, and so gets figure 10 and a table of gains."""
    return bool(set(bases(settings)) - {"none", *PAPER_DIVERSIFIERS})
