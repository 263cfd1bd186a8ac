"""The folder of results, which never costs a user a file of their own."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from recnav.errors import InputError
from recnav.io.atomic import atomic_path

PAGE = "report.html"
_WRITTEN_WITH_PAGE = re.compile(rb'<meta name="recnav-files" content="([^"]*)">')


def check_folder(folder: Path, names: Iterable[str], inputs: Iterable[Path]) -> None:
    """Refuse to replace an input, or any file that the folder's page does not name as ours."""
    if any(path.exists() and not path.is_dir() for path in (folder, *folder.parents)):
        raise InputError(f"{folder} cannot be a folder: a file is in the way.")
    inputs = [path for path in inputs if path.exists()]
    for path in (folder / name for name in names):
        if not path.exists():
            continue
        if any(path.samefile(source) for source in inputs):
            raise InputError(f"{path} is an input, and would be replaced. Choose another folder.")
        if path.name not in _earlier_files(folder / PAGE):
            raise InputError(
                f"{path} is not from an earlier run, and would be replaced. Choose another folder."
            )


def summary_and_page(
    summary: Mapping[str, Any], to_html: Callable[[], str]
) -> dict[str, Callable[[Path], object]]:
    """The writers of the two files that every run has."""
    text = json.dumps(summary, indent=2, allow_nan=False) + "\n"
    return {
        "summary.json": lambda path: path.write_text(text),
        PAGE: lambda path: path.write_text(to_html(), encoding="utf-8", errors="replace"),
    }


def write_folder(
    folder: Path, writers: Mapping[str, Callable[[Path], object]], inputs: Iterable[Path]
) -> None:
    """Write all files as drafts, and put them in place once the last is complete."""
    check_folder(folder, writers, inputs)
    try:
        with ExitStack() as drafts:
            # The page, which marks the folder as ours, is drafted last and so renamed first.
            for name in sorted(writers, key=lambda name: name == PAGE):
                writers[name](drafts.enter_context(atomic_path(folder / name)))
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from None


def _earlier_files(page: Path) -> list[str]:
    found = _WRITTEN_WITH_PAGE.search(page.read_bytes()) if page.is_file() else None
    return found[1].decode(errors="replace").split() if found else []
