"""Whole files by URL or path: verified, resumed after a cut, and fetched only once."""

import hashlib
import json
import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import requests
from filelock import FileLock
from tqdm import tqdm

from recnav.datasets.downloads.http import Client, TransientError, retry, short_digest
from recnav.datasets.downloads.locations import (
    MissingError,
    first_that_works,
    is_remote,
    local_path,
    name_of,
    without_secrets,
)
from recnav.errors import InputError
from recnav.io.atomic import atomic_path

logger = logging.getLogger(__name__)

_WEB_PAGE = re.compile(rb"\W*<(!doctype html|html)", re.IGNORECASE)
_ALGORITHMS = {40: "sha1", 64: "sha256"}
_UNENCODED = {"Accept-Encoding": "identity"}
_Verify = Callable[[Path, str], None]


@dataclass(frozen=True)
class Fetched:
    """A verified file on this machine, and where it came from."""

    path: Path
    origin: str


def fetch(
    client: Client,
    locations: Sequence[str],
    checksum: str | None = None,
    is_whole: Callable[[Path], bool] = lambda path: True,
) -> Fetched:
    """The first location's file that has the checksum (SHA-1 or SHA-256) and passes `is_whole`.

    A local file is used where it lies. A remote one is kept in the client's cache under its
    checksum, or under its URL if there is none; then the server is asked if it has changed.
    """
    checksum = checksum and checksum.lower()

    def verify(path: Path, location: str) -> None:
        if fault := _fault(path, checksum, is_whole):
            raise InputError(f"{without_secrets(location)}: {fault}")

    def attempt(location: str) -> Fetched:
        if is_remote(location):
            folder = client.cache / "downloads" / (checksum or short_digest(location))[:16]
            return _cached(client, location, folder, verify, pinned=bool(checksum))
        path = local_path(location)
        if not path.is_file():
            raise MissingError(f"{location}: no such file")
        verify(path, location)
        return Fetched(path, location)

    return first_that_works(locations, attempt, name_of(locations[0]))


def digest_of(path: Path, algorithm: str = "sha256") -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, algorithm).hexdigest()


def _fault(path: Path, checksum: str | None, is_whole: Callable[[Path], bool]) -> str | None:
    with path.open("rb") as file:
        start = file.read(256)
    faults = []
    if _WEB_PAGE.match(start):
        faults.append("it is a web page, not the file")
    elif not (start and is_whole(path)):
        faults.append("it is cut short, or another kind of file")
    if checksum:
        algorithm = _ALGORITHMS[len(checksum)]
        if (actual := digest_of(path, algorithm)) != checksum:
            faults.append(f"its {algorithm} checksum is {actual}, and should be {checksum}")
    return "; ".join(faults) or None


def _cached(client: Client, url: str, folder: Path, verify: _Verify, pinned: bool) -> Fetched:
    folder.mkdir(parents=True, exist_ok=True)
    receipt = folder / "receipt.json"
    with FileLock(folder / "lock"):
        if receipt.exists():
            name, origin, version = json.loads(receipt.read_text())
            try:
                verify(folder / name, origin)
                if pinned or not _has_changed(client, url, version):
                    return Fetched(folder / name, origin)
            except (InputError, FileNotFoundError) as error:
                logger.warning("the cached copy is damaged, and is fetched again: %s", error)
        # The suffix tells readers how the file is compressed.
        path = folder / ("file" + re.sub(r"[^\w.]", "", Path(name_of(url)).suffix))
        version = _download(client, url, path, verify)
        with atomic_path(receipt) as draft:
            draft.write_text(json.dumps([path.name, without_secrets(url), version]))
        return Fetched(path, without_secrets(url))


def _has_changed(client: Client, url: str, version: str) -> bool:
    """Whether the server has another version now. One that names no versions may have."""
    condition = "If-None-Match" if version.startswith('"') else "If-Modified-Since"
    try:
        with client.request(url, {**_UNENCODED, condition: version}) as response:
            return response.status_code != 304 and (not version or _version(response) != version)
    except InputError as error:
        logger.warning("using the cached copy, as the server cannot be asked: %s", error)
        return False


def _download(client: Client, url: str, path: Path, verify: _Verify) -> str:
    """Download to `path`, and return the version that the server gave the file."""
    partial = path.with_name(f"{short_digest(url)}.partial")
    version = partial.with_suffix(".version")

    def attempt() -> None:
        # Cuts use up no attempts while each connection gets further than the last.
        while True:
            before = _size(partial)
            try:
                return _continue(client, url, partial, version)
            except TransientError:
                if _size(partial) <= before:
                    raise

    inherited = _size(partial) > 0
    retry(attempt)
    try:
        verify(partial, url)
        partial.replace(path)
        return version.read_text() if version.exists() else ""
    except InputError:
        if not inherited:
            raise
    finally:
        partial.unlink(missing_ok=True)
        version.unlink(missing_ok=True)
    return _download(client, url, path, verify)  # what an earlier run left may be at fault


def _continue(client: Client, url: str, partial: Path, version: Path) -> None:
    """Append the rest of the file to `partial`, or start anew if the server's file has changed."""
    have = _size(partial)
    headers = dict(_UNENCODED)
    if have:
        headers["Range"] = f"bytes={have}-"
        if version.exists() and (tag := version.read_text()):
            headers["If-Range"] = tag
    with client.request(url, headers) as response:
        sent = response.headers.get("Content-Range", "")
        if response.status_code == 416 and sent == f"bytes */{have}":
            return
        if response.status_code == 200:
            have = 0
            partial.write_bytes(b"")
            version.write_text(_version(response))
        elif not sent.startswith(f"bytes {have}-"):
            partial.unlink(missing_ok=True)
            raise TransientError(f"{without_secrets(url)}: cannot resume at byte {have}")
        length = sent.partition("/")[2] or response.headers.get("Content-Length", "")
        total = int(length) if length.isdigit() else None
        progress = tqdm(
            desc=name_of(url),
            total=total,
            initial=have,
            unit="B",
            unit_scale=True,
            delay=1,
            mininterval=1,
        )
        with partial.open("ab") as file, progress:
            for chunk in response.iter_content(1 << 16):
                progress.update(file.write(chunk))
        if total and _size(partial) < total:
            raise TransientError(f"{without_secrets(url)}: the connection was cut")


def _version(response: requests.Response) -> str:
    tag = response.headers.get("ETag", "")
    return tag if tag.startswith('"') else response.headers.get("Last-Modified", "")


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
