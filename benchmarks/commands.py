"""`recnav` on the command line, each time the whole command."""

import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
from pyarrow import csv

from benchmarks import inputs, peers
from benchmarks.timing import SCRATCH, THREADS, Row, run_command
from recnav.io.stored.networks import network_table

_OUT = SCRATCH / "ours"


def help_text() -> Iterator[Row]:
    yield Row(
        "recnav --help", "", *min(run_command(["recnav", "--help"], SCRATCH) for _ in range(5))
    )


def audit(source: str | int, target: str, with_peer: bool = False) -> Iterator[Row]:
    size, links = _links(source)
    seconds, peak = _run("audit", links)
    if not with_peer:
        yield Row("recnav audit", size, seconds, peak, target=target)
        return
    out = SCRATCH / "theirs"
    theirs, _ = run_command([sys.executable, "-P", peers.__file__, links, out], SCRATCH)
    if not _summary(out).items() <= _summary(_OUT).items():
        raise AssertionError(f"recnav audit, {size}: the answer differs from that of igraph")
    yield Row(
        "recnav audit", size, seconds, peak, "pandas and igraph", theirs, theirs / seconds, target
    )


def repair(source: str | int) -> Iterator[Row]:
    size, links = _links(source)
    yield Row("recnav repair", size, *_run("repair", links))
    if _summary(_OUT)["after"]["components"] != 1:
        raise AssertionError(f"recnav repair, {size}: the lists are not connected")


def _links(source: str | int) -> tuple[str, Path]:
    label, similarities = inputs.named_similarities(source)
    ids, path = pa.array(inputs.ids_for(similarities.size)), SCRATCH / "links.csv"
    csv.write_csv(network_table(similarities.nearest.top(10), ids).drop_columns("bridge"), path)
    return f"{label}, 10 links each", path


def _run(command: str, links: Path) -> tuple[float, float]:
    """After a run on a few rows, which compiles what is needed."""
    with links.open() as file:
        links.with_name("few.csv").write_text("".join(next(file) for _ in range(200)))
    shutil.rmtree(_OUT, ignore_errors=True)
    options = ["--out", _OUT, "--threads", str(THREADS)]
    run_command(["recnav", command, "few.csv", *options], SCRATCH, codes=(0, 1))
    return run_command(["recnav", command, links, *options], SCRATCH)


def _summary(folder: Path) -> dict:
    return json.loads((folder / "summary.json").read_text())
