"""Settle which dump the study reads, and record it."""

import json
from contextlib import closing
from pathlib import Path

from recnav.datasets.downloads.http import Client
from recnav.datasets.wikipedia.dumps import Dump
from recnav.datasets.wikipedia.resolving import resolve
from recnav.io.atomic import atomic_path
from recnav.settings.sources import WikipediaSource


def resolve_dump(generated: list[Path], dump: Path, source: WikipediaSource) -> None:
    """`generated` only makes the job wait for the sample, which `source` then names."""
    # Not an output, because Snakemake deletes those before it runs a job again.
    choice = dump.with_name("chosen.json")
    asked = source.model_dump(exclude={"contact"}, exclude_defaults=True)
    kept = json.loads(choice.read_bytes()) if choice.exists() else {}
    earlier = Dump(**kept["dump"]) if kept.get("source") == asked else None
    with closing(Client(connections=1)) as client:
        found = resolve(client, source, earlier)
    with atomic_path(choice) as draft:
        draft.write_text(json.dumps({"source": asked, "dump": found.model_dump()}, indent=2) + "\n")
    dump.write_text(found.model_dump_json(indent=2) + "\n")
