"""Name the parts of a dump, for the workflow to count."""

import json
from pathlib import Path

from recnav.files.locations import name_of
from recnav.wikipedia.dumps import Dump


def list_parts(dump: Path, parts: Path) -> None:
    parts.write_text(json.dumps([name_of(part.pages.urls[0]) for part in Dump.load(dump).parts]))
