"""Small pieces of fetched data, one file each, that several studies may write at once."""

import uuid
from pathlib import Path


def keep(path: Path, data: bytes) -> None:
    """Write a file whole or not at all, through a draft that no other writer shares."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}")
    draft.write_bytes(data)
    draft.replace(path)
