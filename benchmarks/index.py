"""Time finding 300,000 names in an index of English Wikipedia's size, against unpacking it.

python benchmarks/index.py SCRATCH_FOLDER [LINES]
"""

import bz2
import json
import multiprocessing
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from xml.sax.saxutils import escape

import numpy as np
import psutil

from recnav.wikipedia.index import Index, convert_index
from recnav.wikipedia.titles import split_qualifier

REAL_LINES = 26_000_000
NAMES = 300_000
_BLOCK = 500_000
_SYLLABLES = [
    start + vowel + end
    for start in ["", *"bcdfghjklmnprstvw", "ch", "st", "br"]
    for vowel in ["a", "e", "i", "o", "u", "ea"]
    for end in ["", "", "n", "r", "s", "l"]
]
# Shares of the titles, and what is put before or after them.
_PREFIXES = {"Category:": 0.10, "Wikipedia:": 0.06, "File:": 0.04, "Template:": 0.03, "": 0.77}
_SUFFIXES = {
    " (film)": 0.02, " (1997 film)": 0.02, " (disambiguation)": 0.02, " (album)": 0.08,
    ", Ohio": 0.05, ": A Story": 0.02, " & Sons": 0.01, ' "Live"': 0.005, " 1999–2000": 0.02,
    "": 0.755,
}  # fmt: skip


def write_index(path: Path, lines: int) -> list[str]:
    """Write a seeded index with a tenth of its titles beyond ASCII. Return names, half in it."""
    random = np.random.default_rng(0)
    words = [
        "".join(_SYLLABLES[pick] for pick in picks[: 1 + rank % 3]).title()
        for rank, picks in enumerate(random.integers(len(_SYLLABLES), size=(1_000_000, 3)).tolist())
    ]
    words[30::30] = [f"{word}{'éöłšの'[rank % 5]}" for rank, word in enumerate(words[30::30])]
    names: list[str] = []

    def block(first: int) -> bytes:
        count = min(_BLOCK, lines - first)
        ranks = (len(words) ** random.random((count, 4))).astype(int)  # Zipf's law
        ranks[:, 0] = random.integers(len(words), size=count)  # so that titles hardly repeat
        titles = [
            prefix + " ".join([words[rank] for rank in row[:length]]) + suffix
            for prefix, row, length, suffix in zip(
                random.choice(list(_PREFIXES), count, p=list(_PREFIXES.values())).tolist(),
                ranks.tolist(),
                random.integers(2, 5, count).tolist(),
                random.choice(list(_SUFFIXES), count, p=list(_SUFFIXES.values())).tolist(),
                strict=True,
            )
        ]
        picked = [split_qualifier(title)[0] for title in titles[:: max(1, 2 * lines // NAMES)]]
        names.extend(picked + [f"The {name}" for name in picked])
        text = "".join(
            f"{600 + row // 100 * 103_843}:{3 * row + len(title) % 3}:{title}\n"
            for row, title in enumerate(titles, first)
        )
        return escape(text, {'"': "&quot;"}).encode()

    with bz2.open(path, "wb") as file, ThreadPoolExecutor(1) as maker:
        ahead = maker.submit(block, 0)
        for first in range(_BLOCK, lines, _BLOCK):
            text, ahead = ahead.result(), maker.submit(block, first)
            file.write(text)
        file.write(ahead.result())
    return names


def measure(scratch: Path, lines: int = REAL_LINES) -> dict[str, float]:
    """Wall and CPU seconds of filtering and of plain unpacking, each in a fresh process.

    Filtering is all that a study does with the index before it reads pages: unpack it, store its
    titles, fold them and find the names. `round_seconds` is one later look-up of redirect targets.
    The generated index stays in `scratch` for the next time.
    """
    scratch.mkdir(parents=True, exist_ok=True)
    index, names = scratch / f"index-{lines}.txt.bz2", scratch / f"names-{lines}.json"
    if not names.exists():
        names.write_text(json.dumps(write_index(index, lines)))
    unpacking, filtering = _apart(_unpack, index), _apart(_filter, index, names)
    return {
        "lines": lines,
        "packed_mb": index.stat().st_size / 1e6,
        **filtering,
        "unpack_seconds": unpacking["seconds"],
        "unpack_cpu_seconds": unpacking["cpu_seconds"],
        "ratio": filtering["seconds"] / unpacking["seconds"],
        "cpu_ratio": filtering["cpu_seconds"] / unpacking["cpu_seconds"],
    }


def _apart(task: Callable[..., dict[str, float]], *paths: Path) -> dict[str, float]:
    """Run the task in a new process, and add that process's peak memory."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        worker = psutil.Process(pool.submit(_process_id).result())
        result, peak = pool.submit(task, *paths), 0
        while not result.done():
            peak = max(peak, worker.memory_info().rss)
            time.sleep(0.01)
        return {**result.result(), "peak_mib": peak / 2**20}


def _process_id() -> int:
    return psutil.Process().pid


def _stopwatch() -> Callable[[], dict[str, float]]:
    wall, cpu = time.perf_counter(), time.process_time()
    return lambda: {"seconds": time.perf_counter() - wall, "cpu_seconds": time.process_time() - cpu}


def _unpack(index: Path) -> dict[str, float]:
    elapsed = _stopwatch()
    with bz2.open(index) as file:
        while file.read(1 << 22):
            pass
    return elapsed()


def _filter(index: Path, names: Path) -> dict[str, float]:
    texts = json.loads(names.read_text())
    table = index.with_name("titles.parquet")
    elapsed = _stopwatch()
    convert_index([index], table)
    titles = Index([table])
    found = {title for _, title, _ in titles.namesakes(texts)}
    times = elapsed()
    targets = list(found)[:1000]
    elapsed = _stopwatch()
    if set(titles.locate(targets)) != set(targets):
        raise AssertionError("the index lost a title that it had found")
    return {**times, "namesakes": len(found), "round_seconds": elapsed()["seconds"]}


if __name__ == "__main__":
    print(json.dumps(measure(Path(sys.argv[1]), *map(int, sys.argv[2:])), indent=2))
