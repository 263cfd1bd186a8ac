"""Get and verify one part of a dump without an index."""

from contextlib import closing
from pathlib import Path

from recnav.files.downloads import fetch
from recnav.files.http import Client
from recnav.wikipedia.dumps import Dump


def download_part(dump: Path, receipt: Path, part: int, connections: int) -> None:
    """The receipt tells where the file lies, because a part is too large to copy."""
    file = Dump.load(dump).parts[part].pages
    with closing(Client(connections)) as client:
        file.urls = [str(fetch(client, file.urls, file.checksum).path)]
    receipt.write_text(file.model_dump_json())
