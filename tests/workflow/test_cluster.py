"""The profiles, the sizes of jobs, and with RECNAV_TEST_SLURM=1 a real SLURM."""

import os
import re
import sys
from dataclasses import replace

import pytest
import yaml

from tests.workflow.slurm import ExistingSlurmError, ask, one_node_slurm
from tests.workflow.studies import ROOT, jobs_in

PAPER = yaml.safe_load((ROOT / "config/paper.yaml").read_text())
NETWORK = "results/sample/networks/sample-films/cf/none/top7.parquet"


def plan_of_paper(study, profile):
    # A dry run does not say which jobs are local.
    with (study.folder / "Snakefile").open("a") as file:
        file.write('\nprint("local:", "all", *workflow._localrules)\n')
    said = replace(study, config=PAPER).run("-n", f"--profile={profile}", targets=[], cores=None)
    ungrouped = re.findall(r"(?m)^(?:rule|checkpoint) (\w+):$", said)
    local = set(ungrouped) & set(re.search(r"(?m)^local: (.*)", said)[1].split())
    submissions = said.count("Group job ") + sum(rule not in local for rule in ungrouped)
    return jobs_in(said), submissions, local


def test_the_papers_308_networks_take_at_most_40_submissions(empty):
    jobs, submissions, local = plan_of_paper(empty, "profiles/slurm")
    assert jobs["build_network"] == jobs["measure_reachability"] == 308
    assert jobs["simulate_navigation"] == 32
    assert 0 < submissions <= 40
    assert {"download_source", "download_index", "build_network"} <= local


def test_the_second_profile_leaves_only_downloads_on_the_submit_host(empty):
    _, submissions, local = plan_of_paper(empty, "profiles/slurm-spread")
    downloads = {"download_source", "resolve_dump", "download_index", "match_articles"}
    assert local == downloads | {"all"}
    assert submissions < 100


def asked_for(study, *flags):
    said = study.run("-n", *flags, "--allowed-rules", "build_network", targets=[NETWORK], cores=8)
    found = dict(re.findall(r"\b(threads|mem_mb|runtime)(?:: |=)(\d+)", said))
    return [int(found.get(name, 1)) for name in ("threads", "mem_mb", "runtime")]


def test_resources_follow_the_input_and_grow_on_retry(study):
    threads, memory, minutes = asked_for(study)
    assert threads == 1
    assert asked_for(study, "--attempt=2") == [1, 2 * memory, 2 * minutes]
    os.truncate(study.results / "similarities/sample-films/cf/nearest.parquet", 30_000_000)
    large = asked_for(study)
    assert large[0] == 4
    assert large[1] > memory
    assert large[2] > minutes


def test_the_default_profile_leaves_a_sites_choices_alone(tmp_path, monkeypatch):
    from snakemake.cli import parse_args

    site = {"cores": 3, "max-jobs-per-timespan": "2/1m"}
    (tmp_path / "config.yaml").write_text(yaml.safe_dump(site))
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr("sys.argv", ["snakemake", "--profile", str(tmp_path)])
    chosen = parse_args(None)[1]
    assert (chosen.cores, chosen.max_jobs_per_timespan.max_jobs) == (3, 2)
    assert chosen.scheduler_subsample is None


def test_an_existing_slurm_is_left_alone(tmp_path):
    (config := tmp_path / "slurm.conf").write_text("ClusterName=theirs")
    with pytest.raises(ExistingSlurmError), one_node_slurm(config):
        pass
    assert config.read_text() == "ClusterName=theirs"


@pytest.mark.skipif(
    os.getenv("RECNAV_TEST_SLURM") != "1",
    reason="starts SLURM's daemons as root; RECNAV_TEST_SLURM=1 allows it",
)
@pytest.mark.skipif(" " in sys.executable, reason="Snakemake submits Python's path unquoted")
@pytest.mark.parametrize(("profile", "jobs"), [("slurm", 4), ("slurm-spread", 7)])
def test_slurm_gives_the_laptops_tables(finished, empty, profile, jobs):
    # There is no accounting database.
    flags = [f"--profile=profiles/{profile}", "--slurm-status-command=squeue", "--slurm-no-account"]
    quick = ["--slurm-init-seconds-before-status-checks=2", "--seconds-between-status-checks=2"]
    with one_node_slurm():
        empty.run(*flags, *quick, targets=[], cores=None)
        states = ask("squeue", "--states=all", "--format=%T")
    assert states == ["COMPLETED"] * jobs
    assert empty.tables().items() >= finished.tables().items()
    assert empty.plan(targets=[]) == {}
