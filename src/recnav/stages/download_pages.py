"""Get and verify an archive of pages."""

import shutil
from contextlib import closing
from pathlib import Path

from recnav.files.downloads import fetch
from recnav.files.http import Client
from recnav.wikipedia.archive import is_archive
from recnav.wikipedia.dumps import Dump


def download_pages(dump: Path, archive: Path) -> None:
    file = Dump.load(dump).parts[0].pages
    with closing(Client()) as client:
        shutil.copyfile(fetch(client, file.urls, file.checksum, is_archive).path, archive)
