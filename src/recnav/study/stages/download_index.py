"""Get and verify a multistream dump's index, and turn it into a table of titles."""

import logging
from contextlib import closing
from pathlib import Path

from recnav.datasets.downloads.fetch import fetch
from recnav.datasets.downloads.http import Client
from recnav.datasets.wikipedia.dumps import Dump
from recnav.datasets.wikipedia.index import convert_index

logger = logging.getLogger(__name__)


def download_index(dump: Path, titles: Path) -> None:
    files = [part.index for part in Dump.load(dump).parts if part.index]
    with closing(Client(connections=1)) as client:
        indexes = [fetch(client, file.urls, file.checksum).path for file in files]
    logger.info("%d titles", convert_index(indexes, titles))
