"""Get and verify one part of a dump without an index."""

from contextlib import closing
from pathlib import Path

from recnav.datasets.downloads.fetch import fetch
from recnav.datasets.downloads.http import Client
from recnav.datasets.wikipedia.dumps import Dump


def download_part(dump: Path, receipt: Path, part: int, connections: int) -> None:
    """The receipt tells where the file lies, because a part is too large to copy."""
    file = Dump.load(dump).parts[part].pages
    with closing(Client(connections)) as client:
        file.urls = [str(fetch(client, file.urls, file.checksum).path)]
    receipt.write_text(file.model_dump_json())
