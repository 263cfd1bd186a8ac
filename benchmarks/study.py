"""The whole study, beside what Snakemake alone takes for as many empty jobs."""

import json
import shutil
from collections.abc import Iterator

from benchmarks import inputs
from benchmarks.timing import REAL_DATA, SCRATCH, THREADS, Row, run_command

_EMPTY_JOBS = """
rule all:
    input: expand("done/{job}", job=range(700))

rule nothing:
    output: "done/{job}"
    shell: "touch {output}"
"""


def whole_study() -> Iterator[Row]:
    folder = SCRATCH / "timed"
    size = "308 networks of " + ("the real data" if REAL_DATA.is_dir() else "the sample")
    shutil.rmtree(folder, ignore_errors=True)
    command = inputs.study_folder(folder)
    (folder / "empty").mkdir()
    (folder / "empty" / "Snakefile").write_text(_EMPTY_JOBS)
    empty, _ = run_command(["snakemake", "--cores", str(THREADS)], folder / "empty")
    yield Row("study, dry run", size, *run_command([*command, "--dry-run"], folder))
    seconds, peak = run_command(command, folder)
    yield Row(
        "study",
        size,
        seconds,
        peak,
        "700 empty jobs",
        empty,
        target="at most 2.3x the peer, goal 1.5x",
    )
    yield Row("study, nothing to do", size, *run_command(command, folder))

    shutil.rmtree(folder, ignore_errors=True)
    command = inputs.study_folder(folder)
    command += ["--config", f"simulated_n={json.dumps(list(range(1, 21)))}"]
    walked = run_command(command, folder)
    yield Row(
        "study, all networks walked", size, *walked, "study", seconds, target="at most 2x the peer"
    )
