from recnav.report.pages.render import render
from recnav.study.runtimes import runtime_table


def test_finished_jobs_are_summed_by_rule(tmp_path):
    logs = {"a/x/1.log": "1.500", "a/x/2.log": "0.500", "a/3.log": "4.000", "b.log": "7.000"}
    for name, seconds in logs.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"12:00 INFO a {{}}\n12:01 INFO done in {seconds} s\n")
    (tmp_path / "c.log").write_text("12:00 INFO c {}\n12:01 ERROR failed\n")
    assert runtime_table(tmp_path).values.tolist() == [["b", 1, 7, 7, 7], ["a", 3, 6, 1.5, 4]]


def test_a_study_whose_logs_were_deleted_still_gets_its_page(tmp_path):
    assert "the 0 jobs" in render("runtimes.html", rules=runtime_table(tmp_path).to_dict("records"))
