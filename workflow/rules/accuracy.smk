include: "accuracy_inputs.smk"


rule hold_out_events:
    """Set some of a catalogue's ratings aside. No network is built from them."""
    input:
        all_items=ALL_ITEMS,
        all_events=all_events,
        stamp=stamp_of("hold_out_events"),
    output:
        catalog=f"{HOLDOUT}/items.parquet",
        events=f"{HOLDOUT}/events.parquet",
        held_out=f"{HOLDOUT}/held_out.parquet",
    log:
        f"{RESULTS}/logs/hold_out_events/{{dataset}}.log",
    localrule: True
    resources:
        **resources_for("build_catalog"),
    params:
        stage=stage("accuracy:hold_out_events", settings=settings.holdout, seed=settings.seed),
    run:
        call(params.stage, input, output, log, threads)


rule measure_accuracy:
    """Measure all diversifiers' lists of one length on the held-out events, beside the plain ones."""
    input:
        catalog=ITEMS,
        held_out=f"{HOLDOUT}/held_out.parquet",
        links=lambda wildcards: [of_network(LINKS, key) for key in compared(wildcards)],
        stamp=stamp_of("measure_accuracy"),
    output:
        accuracy=ACCURACY,
    log:
        f"{RESULTS}/logs/measure_accuracy/{{dataset}}/{{algorithm}}/top{{n}}.log",
    resources:
        **resources_for("measure_accuracy"),
    params:
        stage=accuracy_stage,
    run:
        call(params.stage, input, output, log, threads)


rule tabulate_accuracy:
    """Merge the accuracy of all networks."""
    input:
        parts=list(dict.fromkeys(each_network(ACCURACY, settings.n))),
        stamp=stamp_of("tabulate_accuracy"),
    output:
        accuracy=table_file("accuracy"),
    log:
        f"{RESULTS}/logs/tabulate_accuracy.log",
    localrule: True
    resources:
        **resources_for("small"),
    params:
        stage=stage("tables:join_tables"),
    run:
        call(params.stage, input, output, log, threads)
