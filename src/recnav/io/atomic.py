"""Files that appear whole or not at all."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """Yield a draft that replaces `path` if the block succeeds, and is removed if it fails.

    The draft keeps the suffix, for writers that choose a format by it. Its name is fixed, so the
    next attempt clears away what a killed one left.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".partial.{path.name}")
    draft.unlink(missing_ok=True)
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_atomically(path: Path, data: bytes) -> None:
    """Write a file whole or not at all, through a draft that no other writer shares."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}")
    draft.write_bytes(data)
    draft.replace(path)
