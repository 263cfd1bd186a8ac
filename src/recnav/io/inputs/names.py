"""The column names that are known, best first. Case, spaces and punctuation do not count."""

from itertools import product


def _joined(*parts: str) -> list[str]:
    """Every name made of one word from each part, where `-` is no word."""
    return ["".join(words).replace("-", "") for words in product(*map(str.split, parts))]


_THINGS = "item product sku asin isbn article movie book track song video page node doc document"
_THING = f"- {_THINGS}"
_RELATED = (
    "rec reco recommendation recommended related similar neighbor neighbour suggestion suggested"
)

ITEM = [*_joined(_THINGS, "id -"), "id", "stockcode", "productcode", "itemcode", "url"]
SOURCE = [
    *_joined("source src from seed anchor origin query", _THING, "id -"),
    *_joined(_THINGS, "- id", "a from"),
]
TARGET = [
    *_joined(f"target tgt dst dest destination to {_RELATED} candidate", _THING, "id -"),
    *_joined(_THINGS, "- id", "b to"),
    *_joined(_RELATED, "s items products ids"),
    "targets",
    "links",
]
PAIR = [(f"{name}1", f"{name}2") for name in ITEM]
RANK = ["rank", "position", "pos", "slot", "ranking"]
SCORE = ["score", "similarity", "sim", "similarityscore", "cosine", "weight", "confidence", "lift"]
DISTANCE = ["distance", "dist"]

ORDINALS = _joined(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
SLOT = _joined(f"{_RELATED} target link top rank slot", _THING, "- id", "#")
SLOT_SCORE = _joined("score similarity sim distance weight", "#")

USER = [
    *_joined(
        "user customer order basket cart session visitor transaction invoice", "id - no number"
    ),
    *_joined("reviewer member client playlist", "id -"),
]
RATING = ["rating", "bookrating", "stars", "score"]

VECTOR = ["embedding", "embeddings", "vector", "factors"]
AXIS = _joined("dim dimension d emb embedding e x v vec f factor feature", "#")

TITLE = ["title", "name", *_joined(_THINGS, "title name"), "label"]
YEAR = ["year", "releaseyear", "yearofpublication", "publicationyear", "releasedate"]
GENRES = ["genres", "genre", "categories", "category", "tags"]
CLUSTER = ["cluster", "clusterid"]
WEIGHT = ["weight", "traffic", "revenue", "views", "pageviews", "visits", "sales", "popularity"]
TEXT = ["text", "description", "content", "body", "abstract", "summary", "plot", "overview"]

# Short names such as `d1` or `a` are too often ids to make a row a header.
OF_LISTS = [
    *ITEM, *SOURCE, *TARGET, *RANK, *SCORE, *DISTANCE, *ORDINALS, *SLOT, *USER, *RATING, *VECTOR,
    *(name for pair in PAIR for name in pair if name.endswith(("id1", "id2"))),
]  # fmt: skip
OF_ITEMS = [*ITEM, *TITLE, *YEAR, *GENRES, *CLUSTER, *WEIGHT, *TEXT]
