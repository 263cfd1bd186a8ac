"""Record the sources, software and settings behind a study's results."""

import json
from pathlib import Path
from typing import Any

from recnav.study.provenance import provenance, write_provenance_page
from recnav.study.runtimes import write_runtimes_page


def record_provenance(
    sources: list[Path],
    dumps: list[Path],
    own: list[Path],
    results: list[Path],
    record: Path,
    page: Path,
    runtimes: Path,
    logs: Path,
    settings: dict[str, Any],
) -> None:
    named = {path.relative_to(record.parent).as_posix(): path for path in results}
    facts = provenance(sources, dumps, own, named, settings)
    record.write_text(json.dumps(facts, indent=2) + "\n", encoding="utf-8")
    write_provenance_page(facts, page)
    write_runtimes_page(logs, runtimes)
