"""Settle which dump the study reads, and record it."""

from contextlib import closing
from pathlib import Path

from recnav.files.http import Client
from recnav.settings.sources import WikipediaSource
from recnav.wikipedia.resolving import resolve


def resolve_dump(generated: list[Path], dump: Path, source: WikipediaSource) -> None:
    """`generated` only makes the job wait for the sample, which `source` then names."""
    with closing(Client(connections=1)) as client:
        dump.write_text(resolve(client, source).model_dump_json(indent=2) + "\n")
