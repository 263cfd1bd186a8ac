"""Kills, failures and other studies leave the same tables."""

import psutil
import pytest

from tests.workflow.studies import finish, wait_for


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def kill_when(study, pattern, **options):
    """Kill Snakemake alone, once there is such a file. Returns the processes that it had."""
    with study.start(**options) as process:
        try:
            wait_for(lambda: any(study.folder.glob(pattern)) or process.poll() is not None)
            assert process.poll() is None, process.stdout.read()
            return psutil.Process(process.pid).children(recursive=True)
        finally:
            process.kill()


def test_after_kills_at_several_points_unlock_and_run_give_the_same_tables(finished, empty):
    points = [
        "logs/generate_sample.log",
        "logs/match_articles/*",
        "networks/*/*/*/top*",
        "logs/simulate_navigation/*/*/*/*",
    ]
    for point in points:
        kill_when(empty, f"results/sample/{point}")
        empty.run("--unlock")
    empty.run()
    assert empty.tables() == finished.tables()
    assert not list(empty.results.rglob(".partial.*"))


SLOW_STAGE = """
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

def slow(done):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(int).result()
        open("started", "w").close()
        pool.submit(time.sleep, 300).result()
"""
SLOW_RULE = """
from recnav.study.runner.call import call_apart
from recnav.study.runner.stage import stage

rule slow:
    output: done="done"
    log: "log"
    run: call_apart(stage("slow"), input, output, log, threads)
"""


def test_a_job_and_its_workers_do_not_outlive_a_killed_snakemake(with_own_package):
    study = with_own_package
    (study.packages / "recnav/stages/slow.py").write_text(SLOW_STAGE)
    (study.folder / "Snakefile").write_text(SLOW_RULE)
    children = kill_when(study, "started", targets=["slow"])
    try:
        assert len(children) >= 2
        wait_for(lambda: not any(map(is_alive, children)), seconds=60)
    finally:
        for child in filter(is_alive, children):
            child.kill()


def test_two_studies_at_once_in_one_folder_and_on_any_number_of_cores(finished, empty):
    alone, wide = empty.changed(study="alone"), empty.changed(study="wide")
    threads = ["build_similarities", "build_network", "measure_reachability", "simulate_navigation"]
    running = [
        alone.start(cores=1),
        wide.start("--set-threads", *(f"{rule}=3" for rule in threads), cores=6),
    ]
    for process in running:
        finish(process)
    assert alone.tables() == wide.tables() == finished.tables()


WAITING_RULE = """
rule wait:
    output: touch("waited")
    shell: "if mkdir started; then until [ -e go ]; do sleep 0.1; done; fi"
"""


def test_a_study_that_ends_leaves_the_lock_of_another(study):
    with (study.folder / "Snakefile").open("a") as file:
        file.write(WAITING_RULE)
    other = study.changed(study="other")
    waiting = other.start(targets=["wait"])
    try:
        wait_for((study.folder / "started").exists)
        study.run()
        assert "cannot be locked" in other.run(targets=["wait"], fails=True)
    finally:
        (study.folder / "go").touch()
        finish(waiting)


def test_a_job_that_fails_on_its_input_gives_the_reason_without_a_traceback(empty):
    study = empty.changed(sources={"movielens": {"url": "absent.zip"}})
    said = study.run(targets=["results/sample/sources/movielens.zip"], fails=True)
    assert "Error: Cannot get absent.zip" in said
    assert 'File "' not in said


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"sead": 1}, "sead: no such key; did you mean seed?"),
        ({"missions": 0}, "missions: Input should be greater than or equal to 1, not 0"),
        ({"diversifiers": ["nowhere:mine"]}, "cannot load nowhere:mine"),
    ],
)
def test_a_bad_config_stops_with_a_short_message(empty, config, message):
    said = empty.changed(**config).run(fails=True)
    assert message in said
    assert len(said.splitlines()) <= 4
    assert not (empty.folder / "results").exists()
