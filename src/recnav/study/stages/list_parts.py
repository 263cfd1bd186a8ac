"""Name the parts of a dump, for the workflow to count."""

import json
from pathlib import Path

from recnav.datasets.downloads.locations import name_of
from recnav.datasets.wikipedia.dumps import Dump


def list_parts(dump: Path, parts: Path) -> None:
    parts.write_text(json.dumps([name_of(part.pages.urls[0]) for part in Dump.load(dump).parts]))
