"""Kills, failures and other studies leave the same tables."""

import signal

import psutil
import pytest

from tests.workflow.studies import finish, wait_for


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def kill_when(study, pattern, **options):
    """Kill Snakemake alone, once there is such a file."""
    with study.start(**options) as process:
        try:
            wait_for(lambda: any(study.folder.glob(pattern)) or process.poll() is not None)
            assert process.poll() is None, process.stdout.read()
        finally:
            process.kill()


def test_after_kills_at_several_points_the_same_command_gives_the_same_tables(finished, empty):
    points = [
        "logs/generate_sample.log",
        "logs/match_articles/*",
        "networks/*/*/*/top*",
        "logs/simulate_navigation/*/*/*/*",
    ]
    for point in points:
        kill_when(empty, f"results/sample/{point}")
    empty.run()
    assert empty.tables() == finished.tables()
    assert not list(empty.results.rglob(".partial.*"))


SLOW = """
import re
import subprocess

def slow(similarities, n):
    subprocess.Popen(["sleep", "600"])
    open("started", "w").close()
    re.match("(a+)+$", "a" * 99 + "b")  # for ever, and holding the GIL
"""


@pytest.mark.parametrize("sent", [signal.SIGKILL, signal.SIGINT])
def test_a_job_and_its_children_end_with_snakemake(study, sent):
    study = study.add({"slow.py": SLOW}).changed(diversifiers=["slow:slow"])
    # A shell's background job inherits an ignored Ctrl-C.
    with study.start(
        cores=16, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        try:
            wait_for((study.folder / "started").exists)
            children = psutil.Process(process.pid).children(recursive=True)
            assert "sleep" in [child.name() for child in children]
            process.send_signal(sent)
            assert process.wait(30)
            wait_for(lambda: not any(map(is_alive, children)), seconds=30)
        finally:
            process.kill()


def test_repeated_runs_on_far_more_cores_than_there_are(finished, study):
    for cores in 16, 32, 64, 128:
        study.run("--forcerun", "tabulate_filters", "simulate_navigation", cores=cores)
    assert study.tables() == finished.tables()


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
