"""A study's folder, as `recnav init` makes it, and Snakemake run in it."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass, field, replace
from pathlib import Path

ROOT = Path(__file__).parents[2]
TABLES = ["tabulate_filters", "tabulate_reachability", "tabulate_navigability"]
# 8 networks, of which 4 are walked.
SMALL = {
    "datasets": ["sample-films"],
    "diversifiers": ["random"],
    "n": [2, 5],
    "simulated_n": [5],
    "knowledge": ["neighbors"],
    "missions": 40,
}


@dataclass
class Study:
    folder: Path
    config: dict = field(default_factory=lambda: SMALL)
    packages: Path = ROOT / "src"
    launcher: tuple = ("snakemake",)

    @property
    def results(self):
        return self.folder / "results" / self.config.get("study", "sample")

    @property
    def environment(self):
        inherited = {k: v for k, v in os.environ.items() if k != "SNAKEMAKE_PROFILE"}
        return inherited | {"PYTHONPATH": str(self.packages), "no_proxy": "127.0.0.1"}

    def init(self):
        command = [sys.executable, "-m", "recnav", "init", self.folder]
        subprocess.run(command, env=self.environment, check=True, capture_output=True)
        return self

    def copied_to(self, folder):
        return replace(self, folder=shutil.copytree(self.folder, folder, symlinks=True))

    def add(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (self.folder / name).open("a") as file:
                file.write(text)
        return self

    def changed(self, **config):
        return replace(self, config=self.config | config)

    def start(self, *flags, targets=TABLES, cores=2, **options):
        name = f"{self.results.name}.json"
        (self.folder / name).write_text(json.dumps(self.config))
        limit = [f"--cores={cores}"] if cores else []
        command = [sys.executable, "-m", *self.launcher, *targets, *limit, *flags]
        return subprocess.Popen(
            [*command, "--configfile", name],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **options,
        )

    def run(self, *flags, fails=False, **options):
        """What Snakemake printed."""
        return finish(self.start(*flags, **options), fails)

    def make(self, *paths, flags=()):
        """Run for these paths under the study's results."""
        return self.run(*flags, targets=[f"results/{self.results.name}/{path}" for path in paths])

    def plan(self, *flags, **options):
        """The jobs that a run would start, counted by rule."""
        return jobs_in(self.run("--dry-run", *flags, **options))

    def tables(self):
        tables = {path.name: path.read_bytes() for path in self.results.glob("tables/*.csv")}
        assert {"reachability.csv", "navigability.csv"} <= set(tables)
        return tables


def finish(process, fails=False):
    with process:
        try:
            said = process.communicate(timeout=1200)[0]
        finally:
            process.kill()
    assert bool(process.returncode) == fails, said
    return said


def jobs_in(said):
    if "Nothing to be done" in said:
        return {}
    stats = said.split("Job stats:")[1].split("\ntotal")[0]
    return {rule: int(count) for rule, count in re.findall(r"(?m)^(\w+) +(\d+)$", stats)}


def wait_for(condition, seconds=600):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
