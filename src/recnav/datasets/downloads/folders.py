"""Look into a folder, on this machine or on a server."""

import re
from urllib.parse import unquote

from recnav.datasets.downloads.http import Client, ForbiddenError
from recnav.datasets.downloads.locations import MissingError, is_remote, join, local_path, name_of


def names_in(client: Client, folder: str) -> list[str]:
    """What a local folder holds, or a server's page for it links to. It need not have one."""
    if not is_remote(folder):
        return sorted(path.name for path in local_path(folder).glob("*"))
    try:
        page = text_in(client, folder, "") or ""
    except ForbiddenError:
        return []
    links = re.findall(r"""href=["']([^"'?#]+)["']""", page)
    return sorted({name_of(unquote(link)) for link in links} - {"", ".."})


def text_in(client: Client, folder: str, name: str) -> str | None:
    """A small file's text, or None if there is no such file."""
    location = join(folder, name)
    try:
        data = client.read(location) if is_remote(location) else local_path(location).read_bytes()
    except (MissingError, FileNotFoundError, NotADirectoryError):
        return None
    return data.decode(errors="replace")
