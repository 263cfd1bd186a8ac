"""Merge what each dataset looked up into one file that can stand in for Wikipedia."""

from pathlib import Path

from recnav.datasets.wikipedia.archive import merge_archives


def archive_pages(records: list[Path], archive: Path) -> None:
    merge_archives(records, archive)
