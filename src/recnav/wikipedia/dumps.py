"""Find the files of a dump: which date, which parts, which checksums."""

import json
import re
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import unquote

from pydantic import BaseModel

from recnav.errors import InputError
from recnav.files.http import Client
from recnav.files.locations import (
    MissingError,
    first_that_works,
    is_remote,
    join,
    local_path,
    name_of,
    parent_of,
)
from recnav.settings.sources import Way, WikipediaSource

_DATE = re.compile(r"\d{4}-?\d\d-?\d\d")
_MULTISTREAM = re.compile(r"(.*multistream)(\d*)\.xml(-p\d+p\d+|)\.bz2")
_MULTISTREAM_JOBS = ("articlesmultistreamdumprecombine", "articlesmultistreamdump")
# What to scan in a folder, best first: the others in an old dump's folder repeat the same pages.
_SCANNED = (
    r".*pages-articles\d+\.xml.*\.bz2",
    r".*pages-articles\.xml\.bz2",
    r".*pages-articles-multistream\.xml\.bz2",
    r"[^.].*\.xml(\.bz2|\.gz|\.zst)?",
)


class File(BaseModel):
    """A file of a dump, at each of its mirrors."""

    urls: list[str]
    checksum: str | None = None
    size: int | None = None


class Part(BaseModel):
    """A file of pages, and its index if it has one."""

    pages: File
    index: File | None = None


class Dump(BaseModel):
    """What `sources.wikipedia` stood for when the study first ran."""

    way: Way
    url: str
    date: str | None = None
    parts: list[Part] = []

    @classmethod
    def load(cls, path: Path) -> "Dump":
        return cls.model_validate_json(path.read_bytes())


class _UnfinishedError(InputError):
    """A dump is still being written, or has failed."""


def resolve(client: Client, source: WikipediaSource) -> Dump:
    """Settle on one dump. The addresses after the first that works stay as its mirrors."""
    way = source.chosen_way
    if way == "api":
        return Dump(way=way, url=source.url[0], date=f"{datetime.now(UTC):%Y%m%d}")
    if way == "archive" or (way == "scan" and source.is_one_file):
        part = Part(pages=File(urls=source.url, checksum=source.sha256))
        return Dump(way=way, url=source.url[0], date=_date_in(source.url[0]), parts=[part])

    def attempt(url: str) -> Dump:
        if source.is_one_file:
            folder, parts = parent_of(url), [_named_multistream(client, url, source.index)]
        else:
            find = _multistream_parts if way == "multistream" else _scanned_parts
            folder, parts = _choose_date(client, url, source.date, find)
        for part in parts:
            _check_readable(client, part)
        for mirror in source.url[source.url.index(url) + 1 :]:
            _add_mirror(parts, url, mirror)
        return Dump(way=way, url=folder, date=_date_in(parts[0].pages.urls[0]), parts=parts)

    return first_that_works(source.url, attempt, "a Wikipedia dump")


def _choose_date(
    client: Client, url: str, date: str | None, find: Callable[[Client, str], list[Part]]
) -> tuple[str, list[Part]]:
    """The folder and parts of the dump at `url`, or of the pinned or newest one below it."""
    own_date = _DATE.search(name_of(url.rstrip("/").removesuffix("/xml/bzip2")))
    dates = {} if own_date else _dates(client, url)
    if not dates:
        try:
            parts = find(client, url)
        except MissingError as error:
            if not own_date:
                raise
            root = url[: url.rindex(own_date[0])]
            raise _expired(str(error), own_date[0], _dates(client, root or ".")) from None
        if date and date != _date_in(parts[0].pages.urls[0]):
            raise InputError(f"{url}: this is not the dump of {date}, which `date` asks for")
        return url, parts
    if date:
        if date not in dates:
            raise _expired(f"{url}: no dump of {date}", date, dates)
        return join(url, dates[date]), find(client, join(url, dates[date]))
    for name in reversed(dates.values()):
        try:
            return join(url, name), find(client, join(url, name))
        except (MissingError, _UnfinishedError):
            continue
    raise InputError(f"{url}: none of its dumps is complete ({', '.join(dates)})")


def _expired(problem: str, date: str, dates: dict[str, str]) -> InputError:
    return InputError(
        f"{problem}. Dated dumps expire after about six months. "
        f"Dates on offer: {', '.join(dates) or 'none'}. Some older dumps stay in the archive: try "
        f"https://archive.org/download/enwiki-{date.replace('-', '')} as sources.wikipedia.url."
    )


def _multistream_parts(client: Client, folder: str) -> list[Part]:
    files = _reported_files(client, folder) or _listed_files(client, folder)
    matches = [match for name in files if (match := _MULTISTREAM.fullmatch(name))]
    # The single file holds the same pages as the numbered parts.
    chosen = [match for match in matches if not match[2]] or matches
    if len({match[1] for match in chosen}) > 1:
        raise InputError(f"{folder}: it holds several dumps; name one file")
    pairs = sorted((match[0], _index_name(match)) for match in chosen)
    if not pairs or any(index not in files for _, index in pairs):
        hint = " with its index (`way: scan` reads a dump without one)" if files else ""
        raise MissingError(f"{folder}: no multistream dump{hint}")
    return [Part(pages=files[pages], index=files[index]) for pages, index in pairs]


def _named_multistream(client: Client, url: str, index: list[str] | None) -> Part:
    if index:
        return Part(pages=File(urls=[url]), index=File(urls=index))
    if not (match := _MULTISTREAM.fullmatch(name_of(url))):
        raise InputError(f"{url}: give its index as sources.wikipedia.index")
    folder, name = parent_of(url), _index_name(match)
    known = _listed_files(client, folder).get(name)
    return Part(pages=File(urls=[url]), index=known or File(urls=[join(folder, name)]))


def _index_name(pages: re.Match[str]) -> str:
    return f"{pages[1]}-index{pages[2]}.txt{pages[3]}.bz2"


def _scanned_parts(client: Client, folder: str) -> list[Part]:
    if "xml" in _names(client, folder):
        folder = join(folder, "xml/bzip2")
    if folder.rstrip("/").endswith("xml/bzip2") and _read(client, folder, "SHA256SUMS") is None:
        kind = _UnfinishedError if _names(client, folder) else MissingError
        raise kind(f"{folder}: no SHA256SUMS, so the export is not complete")
    files = _listed_files(client, folder)
    for pattern in _SCANNED:
        if names := sorted(name for name in files if re.fullmatch(pattern, name)):
            return [Part(pages=files[name]) for name in names]
    raise MissingError(f"{folder}: no XML dump")


def _reported_files(client: Client, folder: str) -> dict[str, File]:
    """The multistream files that dumpstatus.json reports as done, if there is such a report."""
    try:
        jobs = json.loads(_read(client, folder, "dumpstatus.json") or "")["jobs"]
    except (ValueError, KeyError) as error:
        if isinstance(error, InputError):
            raise
        return {}
    states = {name: jobs[name]["status"] for name in _MULTISTREAM_JOBS if name in jobs}
    if states and "done" not in states.values():
        raise _UnfinishedError(f"{folder}: the dump is not complete ({', '.join(states.values())})")
    for job in (name for name, state in states.items() if state == "done"):
        files = {
            name: File(urls=[join(folder, name)], checksum=file.get("sha1"), size=file.get("size"))
            for name, file in jobs[job]["files"].items()
        }
        if all(_may_exist(file) for file in files.values()):
            return files
    return {}


def _listed_files(client: Client, folder: str) -> dict[str, File]:
    """The files in a folder, with the checksums that it publishes."""
    names = _names(client, folder)
    lists = [name for name in names if name.endswith("sha1sums.txt") or name == "SHA256SUMS"]
    if not names:  # a server need not list its folders
        lists = ["SHA256SUMS", f"enwiki-{_date_in(folder)}-sha1sums.txt"]
    sums = {}
    for name in lists:
        text = _read(client, folder, name) or ""
        for checksum, file in re.findall(r"(?m)^([0-9a-f]{40}|[0-9a-f]{64}) [ *](\S+)", text):
            sums[name_of(file)] = checksum
    # An export and a split dump need all their parts, so one that is absent must be missed.
    kinds = {re.sub(r"\d+", "", name) for name in names}
    wanted = [name for name in sums if not names or re.sub(r"\d+", "", name) in kinds]
    return {
        name: File(urls=[join(folder, name)], checksum=sums.get(name)) for name in names + wanted
    }


def _may_exist(file: File) -> bool:
    return is_remote(file.urls[0]) or local_path(file.urls[0]).exists()


def _check_readable(client: Client, part: Part) -> None:
    """Fail now if the pages are absent or cut short, or their server ignores Range."""
    url, size = part.pages.urls[0], part.pages.size
    if not _may_exist(part.pages):
        raise MissingError(f"{url}: no such file")
    if not is_remote(url):
        if size is not None and (actual := local_path(url).stat().st_size) != size:
            raise InputError(f"{url}: it has {actual} bytes, and should have {size}")
    elif part.index and client.read_range(url, 0, 3, size) != b"BZh":
        raise InputError(f"{url}: it is not a bzip2 file")


def _add_mirror(parts: list[Part], url: str, mirror: str) -> None:
    for file in (file for part in parts for file in (part.pages, part.index) if file):
        first = file.urls[0]
        if name_of(mirror).endswith(".bz2"):
            folder = parent_of(mirror)
            file.urls.append(mirror if first == url else join(folder, name_of(first)))
        elif _DATE.search(name_of(mirror)):
            file.urls.append(join(mirror, name_of(first)))
        else:
            below = first.removeprefix(url.rstrip("/") + "/")
            dated = [name_of(url)] if _DATE.fullmatch(name_of(url)) else []
            file.urls.append(join(mirror, *dated, below))


def _dates(client: Client, folder: str) -> dict[str, str]:
    """The dated folders by their YYYYMMDD, oldest first."""
    names = [name for name in _names(client, folder) if _DATE.fullmatch(name)]
    return dict(sorted((name.replace("-", ""), name) for name in names))


def _date_in(location: str) -> str | None:
    dates = re.findall(r"(?<![\dp])(?:19|20)\d\d-?\d\d-?\d\d(?!\d)", location)
    return dates[-1].replace("-", "") if dates else None


def _names(client: Client, folder: str) -> list[str]:
    """What a local folder holds, or what a server's page for the folder links to."""
    if not is_remote(folder):
        return sorted(path.name for path in local_path(folder).glob("*"))
    links = re.findall(r"""href=["']([^"'?#]+)["']""", _read(client, folder, "") or "")
    return sorted({name_of(unquote(link)) for link in links} - {"", ".."})


def _read(client: Client, folder: str, name: str) -> str | None:
    location = join(folder, name)
    try:
        data = client.read(location) if is_remote(location) else local_path(location).read_bytes()
    except (MissingError, FileNotFoundError, NotADirectoryError):
        return None
    return data.decode(errors="replace")
