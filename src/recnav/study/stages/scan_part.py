"""Index one part of a dump that has no index."""

import logging
from pathlib import Path

from recnav.datasets.wikipedia.dumps import File
from recnav.datasets.wikipedia.scan import scan

logger = logging.getLogger(__name__)


def scan_part(receipt: Path, streams: Path, titles: Path, part: int) -> None:
    dump = Path(File.model_validate_json(receipt.read_bytes()).urls[0])
    logger.info("%s: %d pages of the main namespace", dump, scan(dump, part, streams, titles))
