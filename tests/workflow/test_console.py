def test_a_long_run_names_each_rule_once_and_its_log_has_every_job(study):
    said = study.changed(n=list(range(1, 8))).run()
    assert said.count("Starting build_network\n") == 1
    assert "(Rule: build_network)" not in said
    assert "(100%) done" in said
    log = max(study.folder.glob(".snakemake/log/*.log")).read_text()
    assert log.count("(Rule: build_network)") == 18
