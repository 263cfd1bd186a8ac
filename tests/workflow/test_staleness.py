"""A change reruns exactly the stages that depend on it."""

import shutil
from dataclasses import replace

import pytest

from tests.workflow.studies import TABLES, jobs_in

WALKS = {"simulate_navigation": 4, "tabulate_navigability": 1}
MEASURES = {"measure_reachability": 8, "tabulate_reachability": 1}
NETWORKS = {"build_network": 8} | MEASURES | WALKS
# What follows from one of the two algorithms, or one of the two diversifiers.
HALF = NETWORKS | {"build_network": 4, "measure_reachability": 4, "simulate_navigation": 2}
NETWORK = "results/sample/networks/sample-films/cf/random/top5.parquet"


def test_a_second_run_does_nothing(study):
    assert jobs_in(study.run()) == {}


@pytest.mark.parametrize(
    ("change", "jobs"),
    [
        ({"steps": 10}, WALKS),
        ({"missions": 41}, {"build_missions": 1} | WALKS),
        ({"intervals": {"confidence": 0.9}}, {"tabulate_navigability": 1}),
        ({"eccentricity": {"sample": 9}}, MEASURES),
        ({"methods": {"diversifiers": {"random": {"slots": 2}}}}, HALF),
        (
            {"methods": {"algorithms": {"cb": {"stop_words": None}}}},
            {"build_similarities": 1} | HALF,
        ),
        ({"n": [5]}, {"tabulate_reachability": 1}),
        ({"n": [5, 2], "steps": 50, "books": {"sample_size": 9}}, {}),
    ],
    ids=str,
)
def test_a_setting(study, change, jobs):
    assert study.changed(**change).plan() == jobs


@pytest.mark.parametrize(
    ("module", "jobs"),
    [
        ("diversifiers/random.py", HALF),
        ("reachability/clustering.py", MEASURES),
        ("diversifiers/diversify.py", {}),
        ("study/config/shown.py", {}),
    ],
)
def test_a_module(with_own_package, module, jobs):
    with (with_own_package.packages / "recnav" / module).open("a") as file:
        file.write("EDITED = True\n")
    assert with_own_package.plan() == jobs


def test_the_logic_of_the_settings_counts_and_a_comment_does_not(with_own_package):
    study = with_own_package.add({"../packages/recnav/errors.py": "# A comment\n"})
    assert study.plan() == {}
    jobs = study.add({"../packages/recnav/settings/method.py": "EDITED = True\n"}).plan()
    assert jobs.items() >= NETWORKS.items()
    assert "match_articles" not in jobs


def test_an_upgraded_library(with_own_package):
    def upgrade(name):
        (info := with_own_package.packages / f"{name}-99.dist-info").mkdir()
        (info / "METADATA").write_text(f"Name: {name}\nVersion: 99\n")

    upgrade("requests")
    assert with_own_package.plan() == {}
    upgrade("mwparserfromhell")
    jobs = with_own_package.plan()
    assert "match_articles" in jobs
    assert "download_source" not in jobs


def test_an_input(study):
    overrides = study.folder / "overrides.csv"
    overrides.write_text("item,article\n1,\n")
    study = study.changed(matching={"overrides": {"sample-films": "overrides.csv"}})
    catalog = ["results/sample/catalogs/sample-films/items.parquet"]
    study.run(targets=catalog)
    overrides.write_text("item,article\n2,\n")
    jobs = {"list_names": 1, "match_articles": 1, "build_catalog": 1}
    assert study.plan(targets=catalog) == jobs


def test_a_network_built_under_another_seed_leaves_nothing_stale(finished, study):
    before = (study.folder / NETWORK).read_bytes()
    study.changed(seed=1).run(targets=[NETWORK])
    assert (study.folder / NETWORK).read_bytes() != before
    assert study.changed(seed=1).plan()["build_network"] == 7
    study.run()
    assert study.tables() == finished.tables()


def test_results_without_records_are_made_again_unless_vouched_for(study):
    shutil.rmtree(study.folder / ".snakemake")
    assert study.changed(steps=10).plan().items() >= NETWORKS.items()
    study.run("--touch")
    assert study.plan() == {}
    assert study.changed(steps=10).plan() == WALKS


def test_results_copied_over_from_other_settings_are_made_again(finished, study):
    study = study.changed(steps=10)
    study.run()
    assert study.tables() != finished.tables()
    shutil.rmtree(study.results)
    shutil.copytree(finished.results, study.results)
    assert study.plan() == WALKS


def test_an_edited_result_is_made_again_but_not_that_of_a_users_own_rule(finished, study):
    rule = '\nrule mine:\n    output: "results/sample/tables/mine.txt"\n'
    rule += '    shell: "echo made > {output}"\n'
    study.add({"Snakefile": rule}).run(targets=["mine"])
    study.add(
        {"results/sample/tables/mine.txt": "edited", "results/sample/tables/filters.csv": "edited"}
    )
    assert study.plan(targets=["mine", *TABLES]) == {"tabulate_filters": 1}
    study.run(targets=["mine", "all"])
    assert (study.results / "tables/mine.txt").read_text() == "made\nedited"
    assert study.tables()["filters.csv"] == finished.tables()["filters.csv"]


def test_what_a_study_no_longer_makes_or_would_make_otherwise_is_set_aside(study):
    extra = [
        "networks/sample-films/cf/exprel/top7.parquet",
        "networks/sample-films/cf/diversify/top7.parquet",
    ]
    study.changed(diversifiers=["random", "mutual_proximity"]).run(targets=[])
    study.make(*extra)
    gains = (study.results / "tables/gains.csv").read_bytes()
    said = study.changed(methods={"diversifiers": {"exprel": {"slots": 2}}}).run(targets=[])
    assert "Out of date" in said
    aside = study.folder / ".snakemake/recnav/sample/outdated"
    for name in "tables/gains.csv", "figures/figure10.png", "figures/figure10.pdf", extra[0]:
        assert not (study.results / name).exists()
    assert (aside / "tables/gains.csv").read_bytes() == gains
    assert (study.results / extra[1]).exists()

    (study.results / "tables/gains.csv").write_bytes(gains)
    shutil.rmtree(study.folder / ".snakemake")
    study.run(targets=[])
    assert not (study.results / "tables/gains.csv").exists()


def test_a_partial_run_sets_aside_what_was_made_from_its_old_results(study):
    study.changed(steps=10).make("outcomes/sample-films/cf/none/top5.parquet")
    assert {path.stem for path in study.results.glob("tables/*")} == {
        "filters",
        "reachability",
        "component_sizes",
        "eccentricities",
        "membership",
    }


def test_a_deleted_network_is_made_again(study):
    (study.folder / NETWORK).unlink()
    assert study.plan() == dict.fromkeys(NETWORKS, 1)


@pytest.mark.parametrize("network", ["none/top7", "exprel/top5"])
def test_an_unlisted_network_takes_one_job(study, network):
    path = f"results/sample/networks/sample-films/cb/{network}.parquet"
    assert jobs_in(study.run(targets=[path])) == {"build_network": 1}
    assert (study.folder / path).is_file()


def test_one_network_needs_no_other_dataset_algorithm_or_network(empty):
    jobs = replace(empty, config={}).plan(targets=[NETWORK])
    assert set(jobs.values()) == {1}
    assert not {"build_missions", "measure_reachability"} & set(jobs)
