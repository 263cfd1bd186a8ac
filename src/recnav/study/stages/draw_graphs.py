"""Draw the workflow's rules, and the jobs behind one network."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from recnav.errors import InputError


def draw_graphs(
    rules: Path, jobs: Path, snakefile: str, config: dict[str, Any], targets: list[str]
) -> None:
    """Ask a second Snakemake, with the same config, for the graphs. It runs no job."""
    with TemporaryDirectory() as folder:
        configfile = Path(folder, "config.json")
        configfile.write_text(json.dumps(config), encoding="utf-8")
        options = ["--forceall", "--nolock", "--snakefile", snakefile, "--configfile", configfile]
        for path, question in (rules, ["--rulegraph"]), (jobs, [*targets, "--dag"]):
            graph = _output_of([sys.executable, "-m", "snakemake", *question, *options])
            path.write_bytes(_output_of(["dot", "-Tsvg"], graph[graph.index(b"digraph") :]))


def _output_of(command: list[Any], given: bytes = b"") -> bytes:
    finished = subprocess.run(command, input=given, capture_output=True)
    if finished.returncode:
        raise InputError(f"cannot draw the graphs: {finished.stderr.decode(errors='replace')}")
    return finished.stdout
