rule judge_claims:
    """Hold each of the paper's claims against this study's results."""
    input:
        reachability=rules.tabulate_reachability.output.reachability,
        eccentricities=rules.tabulate_reachability.output.eccentricities,
        outcomes=[of_network(OUTCOMES, key) for key in JUDGED_WALKS],
        stamp=stamp_of("judge_claims"),
    output:
        claims=table_file("claims"),
        page=report(
            f"{RESULTS}/pages/claims.html",
            "../report/claims.rst",
            "Claims",
            labels={"Page": "the paper's claims"},
        ),
    log:
        f"{RESULTS}/logs/judge_claims.log",
    localrule: True
    resources:
        **resources_for("small"),
    params:
        stage=stage(
            "tables:judge_claims",
            walked=JUDGED_WALKS,
            panels=JUDGED,
            editions=claimed.editions(settings),
            departures=claimed.departures(settings),
            source_caveat=claimed.source_caveat(settings),
            thresholds=settings.claims,
            intervals=settings.intervals,
            seed=settings.seed,
        ),
    run:
        call(params.stage, input, output, log, threads)
