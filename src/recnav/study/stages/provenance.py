"""The stages that record how a study was made."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from recnav.errors import InputError
from recnav.report.pages.render import render
from recnav.study.provenance import provenance
from recnav.study.runner.stamps import Stamps
from recnav.study.runtimes import runtime_table


def record_provenance(
    sources: list[Path],
    dumps: list[Path],
    own: list[Path],
    results: list[Path],
    record: Path,
    page: Path,
    runtimes: Path,
    logs: Path,
    settings: dict[str, Any],
) -> None:
    named = {path.relative_to(record.parent).as_posix(): path for path in results}
    facts = provenance(
        sources, dumps, own, Stamps(settings["study"]).plugin_files(), named, settings
    )
    record.write_text(json.dumps(facts, indent=2) + "\n", encoding="utf-8")
    page.write_text(render("provenance.html", **facts), encoding="utf-8")
    rules = runtime_table(logs).to_dict("records")
    runtimes.write_text(render("runtimes.html", rules=rules), encoding="utf-8")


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
