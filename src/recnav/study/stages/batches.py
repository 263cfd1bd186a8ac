"""The outcomes of a study's walks, a few networks at a time."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from recnav.evaluation.navigability import Walked
from recnav.io.stored.walks import read_outcomes
from recnav.settings.base import NetworkKey


def read_in_batches(networks: list[NetworkKey], outcomes: list[Path]) -> Iterator[Walked]:
    """One batch for each dataset and algorithm. All at once can take gigabytes."""
    pairs = zip(networks, outcomes, strict=True)
    for _, batch in groupby(pairs, key=lambda pair: pair[0][:2]):
        yield {key: read_outcomes(path) for key, path in batch}
