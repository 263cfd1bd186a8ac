"""How long the jobs took, from their logs.

Snakemake's own chart rests on the files' times. A short job can take 0 s by those, which empties
its logarithmic axis.
"""

import re
from pathlib import Path

import pandas as pd

_DONE = re.compile(rb" INFO done in ([\d.]+) s\s*$")


def runtime_table(logs: Path) -> pd.DataFrame:
    """One row per rule, the slowest first, from the last run of each job that finished."""
    jobs = [
        (path.relative_to(logs).parts[0].removesuffix(".log"), float(done[1]))
        for path in logs.rglob("*.log")
        if (done := _DONE.search(path.read_bytes()[-80:]))
    ]
    seconds = pd.DataFrame(jobs, columns=["rule", "seconds"]).groupby("rule")["seconds"]
    table = seconds.agg(jobs="size", total="sum", median="median", longest="max")
    return table.sort_values("total", ascending=False).reset_index()
