"""The tables of algorithms, diversifiers, scenarios, knowledge and walkers, with their options.

Entries name their functions as text, so that checking a config imports none of them.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from recnav.settings.base import Count, Section, Share


class TitleOptions(Section):
    stop_words: Literal["english"] | None = None
    """The words that TF-IDF leaves out."""


class TextOptions(Section):
    fields: Annotated[list[Literal["title", "prose", "categories"]], Field(min_length=1)] = [
        "title",
        "prose",
        "categories",
    ]
    """The parts of an article that count as its text."""
    stop_words: Literal["english"] | None = "english"
    """The words that TF-IDF leaves out."""


class FactorOptions(Section):
    dimensions: Count = 100
    """The length of the item vectors."""


class LsaOptions(TextOptions, FactorOptions):
    pass


class SlotOptions(Section):
    slots: Count = 1
    """How many of the last links are chosen anew. The first link always stays."""


class SpreadOptions(Section):
    """The constants of the navigable diversifier's objective, tuned on MovieLens-1M CF at N = 5."""

    passing: Annotated[float, Field(gt=0, lt=1)] = 0.6
    """The chance that a walker passes the item most similar to its target."""
    passing_halved_at: Annotated[float, Field(gt=0)] = 4
    """The place in the target's pool at which that chance is half as large."""
    redundancy: Annotated[float, Field(ge=0)] = 0.3
    """The charge for a link's similarity to the list's other links."""
    own_scale: Share = 0.8
    """How far a link's similarity is judged against its own list's, not the whole network's."""
    beyond_pool: Share = 0.55
    """Two items in neither's pool count as this similar, relative to their pools' last items."""
    sweeps: Annotated[int, Field(ge=0, le=1000)] = 8
    """How often each list is revised."""


class RefineOptions(Section):
    knowledge: list[Literal["metadata", "title", "similarity"]] = []
    """What the walkers know. By default, the first of these three that the items allow."""
    rounds: Annotated[int, Field(ge=1, le=1000)] = 20
    """How often walks are simulated and links swapped."""
    missions: Annotated[int, Field(ge=1, le=1000)] = 8
    """The missions to each item in each round."""


class RewiringOptions(Section):
    floor: Share = 0.95
    """The least relevance of the network."""
    list_floor: Share = 0.8
    """The least relevance of each list."""
    click_floor: Share = 0.99
    """The least share of the expected clicks that is kept. With 0, clicks play no part."""
    objective: SpreadOptions = SpreadOptions()
    """What makes a link worth having."""
    refine: bool = False
    """Whether to improve the lists further by simulated walks, under the same floors."""
    refinement: RefineOptions = RefineOptions()
    """The walks that `refine` simulates."""


class NavigableOptions(RewiringOptions):
    match_diversify: bool = False
    """Whether to raise `floor` to the relevance that `diversify` has at the same N."""


class ProximityOptions(Section):
    sample: Annotated[int, Field(ge=2)] = 500
    """How many items the mean and deviation of each item's similarities are taken from."""


class PruningOptions(Section):
    alpha: Annotated[float, Field(ge=1)] = 1
    """A link is dropped if an earlier one is this many times closer to its target."""


class MmrOptions(Section):
    diversity: Share = 0.2
    """The weight of the penalties, against that of similarity. With 0, lists stay as they are."""
    hub_penalty: Annotated[float, Field(ge=0)] = 1
    """The penalty on links to items that many lists hold, beside that on alike links."""


Draw = Literal["uniform", "weight", "popularity"]


class ScenarioOptions(Section):
    draw: Draw = "uniform"
    """How starts and goals are drawn: all alike, by the items' `weight`, or by their number of
    ratings. Each of the last two stands in for the other where that is unknown."""


class BerrypickingOptions(ScenarioOptions):
    goals: Count = 3
    """How many clusters a mission must reach after the one that it starts in."""


class MetadataOptions(Section):
    year_scale: Annotated[float, Field(gt=0)] = 10
    """The difference in years at which closeness in time falls to 1/e."""


class StochasticOptions(Section):
    stray: Share = 0.2
    """The chance, at each step, of clicking any unvisited link."""


class TeleportOptions(Section):
    teleport: Share = 0.15
    """The chance, at each step, of using the search box."""
    results: Annotated[int, Field(ge=1, le=10_000)] = 20
    """How many random items a search offers."""


@dataclass(frozen=True)
class Entry:
    """A built-in method."""

    function: str
    options: type[Section] = Section
    needs: str | None = None
    """The data of the catalogue that it reads besides the items: one of `DATA`."""
    optimises_similarity: bool = False
    """For a diversifier: whether success with `similarity` knowledge is circular."""
    takes_events: bool = False


DATA = ("ratings", "articles", "embeddings", "lists")

ALGORITHMS = {
    "cf": Entry("recnav.similarity.algorithms:rating_vectors", needs="ratings"),
    "cb": Entry("recnav.similarity.texts:text_vectors", TextOptions, "articles"),
    "mf": Entry("recnav.similarity.latent:matrix_factorization", FactorOptions, "ratings"),
    "lsa": Entry("recnav.similarity.latent:lsa", LsaOptions, "articles"),
    "embeddings": Entry("recnav.similarity.algorithms:given_vectors", needs="embeddings"),
    "lists": Entry("recnav.similarity.algorithms:given_lists", needs="lists"),
}

DIVERSIFIERS = {
    "none": Entry("recnav.diversifiers.contract:top"),
    "random": Entry("recnav.diversifiers.random:random", SlotOptions),
    "diversify": Entry("recnav.diversifiers.diversify:diversify", SlotOptions),
    "exprel": Entry("recnav.diversifiers.exprel:exprel", SlotOptions),
    "navigable": Entry(
        "recnav.diversifiers.navigable:navigable",
        NavigableOptions,
        optimises_similarity=True,
        takes_events=True,
    ),
    "mutual_proximity": Entry(
        "recnav.diversifiers.mutual_proximity:mutual_proximity", ProximityOptions
    ),
    "alpha_pruning": Entry(
        "recnav.diversifiers.alpha_pruning:alpha_pruning", PruningOptions, optimises_similarity=True
    ),
    "mmr": Entry("recnav.diversifiers.mmr:mmr", MmrOptions),
}

# The algorithm that takes each kind of data as it is.
PLAIN_ALGORITHMS = {"ratings": "cf", "articles": "cb", "embeddings": "embeddings", "lists": "lists"}

PAPER_DIVERSIFIERS = ("random", "diversify", "exprel")

SCENARIOS = {
    "point_to_point": Entry("recnav.navigation.scenarios:point_to_point", ScenarioOptions),
    "berrypicking": Entry("recnav.navigation.scenarios:berrypicking", BerrypickingOptions),
    "foraging": Entry("recnav.navigation.scenarios:foraging", ScenarioOptions),
}

KNOWLEDGE = {
    "title": Entry("recnav.navigation.knowledge:title", TitleOptions),
    "neighbors": Entry("recnav.navigation.knowledge:neighbors"),
    "wikipedia": Entry("recnav.navigation.knowledge:wikipedia", needs="articles"),
    "optimal": Entry("recnav.navigation.knowledge:optimal"),
    "random": Entry("recnav.navigation.knowledge:random"),
    "similarity": Entry("recnav.navigation.knowledge:similarity"),
    "metadata": Entry("recnav.navigation.knowledge:metadata", MetadataOptions),
}

WALKERS = {
    "greedy": Entry("recnav.navigation.policies:greedy"),
    "stochastic": Entry("recnav.navigation.policies:stochastic", StochasticOptions),
    "teleport": Entry("recnav.navigation.policies:teleport", TeleportOptions),
}

TABLES = {
    "algorithms": ALGORITHMS,
    "diversifiers": DIVERSIFIERS,
    "scenarios": SCENARIOS,
    "knowledge": KNOWLEDGE,
    "walkers": WALKERS,
}
