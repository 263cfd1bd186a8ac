include: "figures_inputs.smk"


rule plot_piece:
    """Figure 1: a small piece of one network, with titles."""
    input:
        catalog=of_network(ITEMS, PIECE),
        network=of_network(LINKS, PIECE),
    output:
        **figure_files(1, "piece", "Reachability", "a piece of a network"),
    log:
        f"{RESULTS}/logs/plot_piece.log",
    localrule: True
    resources:
        **resources_for("small"),
    params:
        stage=figure_stage(
            "plot_piece", panel=EXAMPLE, n=PIECE.n, most=settings.figures.piece_items
        ),
    run:
        call(params.stage, input, output, log, threads)


rule plot_reachability:
    """Figure 2: components, clustering and eccentricities."""
    input:
        reachability=rules.tabulate_reachability.output.reachability,
        eccentricities=rules.tabulate_reachability.output.eccentricities,
    output:
        **figure_files(2, "reachability", "Reachability", "components and distances"),
    log:
        f"{RESULTS}/logs/plot_reachability.log",
    localrule: True
    resources:
        **resources_for("small"),
    params:
        stage=figure_stage(
            "plot_reachability",
            panels=PANELS,
            bases=shown.bases(settings),
            n=shown.nearest(settings.figures.eccentricity_n, settings.n),
        ),
    run:
        call(params.stage, input, output, log, threads)


rule plot_shares:
    """Figure 3: the bow tie's shares over N."""
    input:
        reachability=rules.tabulate_reachability.output.reachability,
    output:
        **figure_files(3, "shares", "Reachability", "the bow tie over N"),
    log:
        f"{RESULTS}/logs/plot_shares.log",
    localrule: True
    resources:
        **resources_for("small"),
    params:
        stage=figure_stage("plot_shares", panels=PANELS),
    run:
        call(params.stage, input, output, log, threads)


rule plot_bow_tie:
    """Figure 4: the bow tie, drawn with measured sizes."""
    input:
        reachability=rules.tabulate_reachability.output.reachability,
    output:
        **figure_files(4, "bow_tie", "Reachability", "the bow tie to scale"),
    log:
        f"{RESULTS}/logs/plot_bow_tie.log",
    localrule: True
    resources:
        **resources_for("small"),
    params:
        stage=figure_stage(
            "plot_bow_tie", panels=PANELS, n=shown.nearest(settings.figures.bow_tie_n, settings.n)
        ),
    run:
        call(params.stage, input, output, log, threads)


rule plot_flows:
    """Figure 5: how items move between the bow tie's parts."""
    input:
        reachability=rules.tabulate_reachability.output.reachability,
        membership=rules.tabulate_reachability.output.membership,
    output:
        **figure_files(5, "flows", "Reachability", "moves in the bow tie"),
    log:
        f"{RESULTS}/logs/plot_flows.log",
    localrule: True
    resources:
        **resources_for("small"),
    params:
        stage=figure_stage("plot_flows", panels=PANELS, lengths=shown.milestones(settings)),
    run:
        call(params.stage, input, output, log, threads)


rule trace_walks:
    """Keep one walk of each scenario, page by page."""
    input:
        **catalog_data(WALKED.dataset, shown.walk_knowledge(settings)),
        catalog=of_network(ITEMS, WALKED),
        nearest=of_network(NEAREST, WALKED),
        vectors=of_network(VECTORS, WALKED),
        missions=of_network(MISSIONS, WALKED),
        network=of_network(LINKS, WALKED),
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


rule plot_walks:
    """Figure 6: one simulated walk in each scenario."""
    input:
        walks=rules.trace_walks.output.walks,
    output:
        **figure_files(6, "walks", "Navigability", "example walks"),
    log:
        f"{RESULTS}/logs/plot_walks.log",
    localrule: True
    resources:
        **resources_for("small"),
    params:
        stage=figure_stage(
            "plot_walks", panel=EXAMPLE, n=WALKED.n, most_steps=settings.figures.walk_steps
        ),
    run:
        call(params.stage, input, output, log, threads)


rule plot_success:
    """Figures 7 to 9: success in one scenario."""
    input:
        navigability=rules.tabulate_navigability.output.navigability,
        success_by_step=rules.tabulate_navigability.output.success_by_step,
    output:
        **figure_files("{number}", "success", "Navigability"),
    log:
        f"{RESULTS}/logs/plot_success/figure{{number}}.log",
    wildcard_constraints:
        number="|".join(FIGURE_SCENARIOS),
    localrule: True
    resources:
        **resources_for("small"),
    params:
        stage=success_stage,
        quoted=quoted("missions", "steps", "recognize_targets", "seed"),
    run:
        call(params.stage, input, output, log, threads)


rule plot_tradeoff:
    """Figure 10: reachability and success against relevance."""
    input:
        reachability=rules.tabulate_reachability.output.reachability,
        navigability=rules.tabulate_navigability.output.navigability,
    output:
        **figure_files(10, "tradeoff", "Navigability", "the price in relevance"),
    log:
        f"{RESULTS}/logs/plot_tradeoff.log",
    localrule: True
    resources:
        **resources_for("small"),
    params:
        stage=figure_stage(
            "plot_tradeoff",
            n=shown.nearest(settings.figures.tradeoff_n, settings.simulated_n),
            scenario=shown.scenario(settings, "point_to_point"),
            walker=settings.chosen("walkers")[0].name,
            panels=PANELS,
            bases=shown.bases(settings),
            knowledge=settings.figures.tradeoff_knowledge,
        ),
    run:
        call(params.stage, input, output, log, threads)
