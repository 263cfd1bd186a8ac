"""Index one part of a dump that has no index."""

import logging
import os
from pathlib import Path

from recnav.wikipedia.scan import scan

logger = logging.getLogger(__name__)


def scan_part(receipt: Path, streams: Path, titles: Path, part: int) -> None:
    dump = Path(os.fsdecode(receipt.read_bytes()))
    logger.info("%s: %d pages of the main namespace", dump, scan(dump, part, streams, titles))
