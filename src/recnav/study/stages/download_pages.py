"""Get and verify an archive of pages."""

import shutil
from contextlib import closing
from pathlib import Path

from recnav.datasets.downloads.fetch import fetch
from recnav.datasets.downloads.http import Client
from recnav.datasets.wikipedia.archive import is_archive
from recnav.datasets.wikipedia.dumps import Dump


def download_pages(dump: Path, archive: Path) -> None:
    file = Dump.load(dump).parts[0].pages
    with closing(Client()) as client:
        shutil.copyfile(fetch(client, file.urls, file.checksum, is_archive).path, archive)
