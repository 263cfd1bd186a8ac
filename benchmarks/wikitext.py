"""Time our parsing of real pages beside mwparserfromhell's `strip_code`, on one core.

python benchmarks/wikitext.py PAGES.jsonl.xz...
"""

import json
import lzma
import re
import sys
import time
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import mwparserfromhell

from recnav.wikipedia.library import read_page
from recnav.wikipedia.pages import Page


def load_pages(paths: Iterable[Path]) -> list[str]:
    """The `wikitext` of each line of the files."""
    return [
        json.loads(line)["wikitext"]
        for path in paths
        for line in lzma.decompress(path.read_bytes()).splitlines()
    ]


def time_parsing(pages: list[str]) -> dict[str, float]:
    """CPU seconds of both, and the share of our words that the peer has too.

    Ours also finds the links, categories and subject. The peer keeps captions and references, and
    drops the words inside templates, so the two texts agree only nearly.
    """
    started = time.process_time()
    ours = [read_page(Page("", 0, page)).prose for page in pages]
    between = time.process_time()
    theirs = [mwparserfromhell.parse(page).strip_code() for page in pages]
    ended = time.process_time()
    counts = [(_words(one), _words(other)) for one, other in zip(ours, theirs, strict=True)]
    shared = sum((one & other).total() for one, other in counts)
    return {
        "pages": len(pages),
        "megabytes": sum(len(page.encode()) for page in pages) / 1e6,
        "seconds": between - started,
        "peer_seconds": ended - between,
        "ratio": (ended - between) / (between - started),
        "agreement": shared / sum(one.total() for one, _ in counts),
    }


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text))


if __name__ == "__main__":
    print(json.dumps(time_parsing(load_pages(map(Path, sys.argv[1:]))), indent=2))
