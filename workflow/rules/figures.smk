include: "figures_inputs.smk"


rule trace_walks:
    """Keep one walk of each scenario, page by page."""
    input:
        **catalog_data(WALKED.dataset, shown.walk_knowledge(settings)),
        catalog=of_network(ITEMS, WALKED),
        nearest=of_network(NEAREST, WALKED),
        vectors=of_network(VECTORS, WALKED),
        missions=of_network(MISSIONS, WALKED),
        network=of_network(LINKS, WALKED),
        stamp=stamp_of("trace_walks"),
    output:
        walks=f"{RESULTS}/examples/walks.parquet",
    log:
        f"{RESULTS}/logs/trace_walks.log",
    localrule: True
    resources:
        **resources_for("small"),
    params:
        stage=trace_stage,
    run:
        call(params.stage, input, output, log, threads)


for kind, numbers in NUMBERS_OF_KIND.items():

    rule:
        name:
            f"plot_{kind}"
        input:
            data=figure_data(numbers[0]),
            stamp=stamp_of(f"plot_{kind}"),
        output:
            **figure_files(kind, numbers),
        log:
            figure_log(kind, numbers),
        localrule: True
        resources:
            **resources_for("small"),
        params:
            stage=figure_stage(numbers),
            quoted=(
                quoted("missions", "steps", "recognize_targets", "seed")
                if kind == "success"
                else {}
            ),
        run:
            call(params.stage, input, output, log, threads)
