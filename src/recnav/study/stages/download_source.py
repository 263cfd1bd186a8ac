"""Get and verify a zip file of ratings."""

import json
import shutil
import zipfile
from contextlib import closing
from pathlib import Path

from recnav.datasets.downloads.fetch import digest_of, fetch
from recnav.datasets.downloads.http import Client
from recnav.errors import InputError


def download_source(
    generated: list[Path],
    archive: Path,
    provenance: Path,
    source: str,
    url: list[str],
    sha256: str | None,
) -> None:
    """`generated` only makes the job wait for the sample, which `url` then names."""
    with closing(Client()) as client:
        try:
            fetched = fetch(client, url, sha256, zipfile.is_zipfile)
        except InputError as error:
            cure = f"To use another copy, set sources.{source}.url and sources.{source}.sha256."
            raise InputError(f"{error}\n{cure}") from None
    shutil.copyfile(fetched.path, archive)
    record = {
        "source": source,
        "url": fetched.origin,
        "sha256": digest_of(archive),
        "verified": sha256 is not None,
        "bytes": archive.stat().st_size,
    }
    provenance.write_text(json.dumps(record, indent=2) + "\n")
