include: "graphtool_inputs.smk"


rule plot_map:
    """Lay out one network, and colour its items by their part of the bow tie."""
    input:
        catalog=ITEMS,
        network=LINKS,
        measures=MEASURES,
        stamp=stamp_of("plot_map"),
    output:
        pdf=f"{MAP}.pdf",
        png=report(
            f"{MAP}.png", "../report/map.rst", "Maps and caves", labels=network_labels("map")
        ),
    log:
        f"{RESULTS}/logs/plot_map/{NETWORK}.log",
    resources:
        **resources_for("plot_map"),
    params:
        stage=map_stage,
    run:
        call(params.stage, input, output, log, threads)


rule find_caves:
    """Group one network's items by a block model, and say how closed each group is."""
    input:
        catalog=ITEMS,
        network=LINKS,
        measures=MEASURES,
        stamp=stamp_of("find_caves"),
    output:
        caves=report(
            f"{CAVES}.csv", "../report/caves.rst", "Maps and caves", labels=network_labels("caves")
        ),
        members=f"{CAVES}.items.csv",
    log:
        f"{RESULTS}/logs/find_caves/{NETWORK}.log",
    resources:
        **resources_for("find_caves"),
    params:
        stage=lambda wildcards: graph_tool_stage(
            "graphtool:find_caves",
            titles=settings.graph_tool.cave_titles,
            most_items=settings.graph_tool.most_items,
            seed=settings.seed,
        ),
    run:
        call(params.stage, input, output, log, threads)


rule export_graph:
    """Write one network, with its items' titles and measures, as .gt or GraphML."""
    input:
        catalog=ITEMS,
        network=LINKS,
        measures=MEASURES,
        stamp=stamp_of("export_graph"),
    output:
        graph=f"{EXPORT}.{{format}}",
    log:
        f"{RESULTS}/logs/export_graph/{NETWORK}.{{format}}.log",
    resources:
        **resources_for("small"),
    params:
        stage=lambda wildcards: graph_tool_stage("graphtool:export_graph"),
    run:
        call(params.stage, input, output, log, threads)


rule export_csv:
    """Write one network's links and items as CSV, which needs no graph-tool."""
    input:
        catalog=ITEMS,
        network=LINKS,
        measures=MEASURES,
        stamp=stamp_of("export_csv"),
    output:
        links=f"{EXPORT}.csv",
        nodes=f"{EXPORT}.items.csv",
    log:
        f"{RESULTS}/logs/export_csv/{NETWORK}.log",
    localrule: True
    resources:
        **resources_for("small"),
    params:
        stage=stage("graphtool:export_csv"),
    run:
        call(params.stage, input, output, log, threads)


rule verify_reachability:
    """Recompute one diversifier's measures at each N with graph-tool, and fail on a difference."""
    input:
        reachability=rules.tabulate_reachability.output.reachability,
        links=lambda wildcards: [of_network(LINKS, key) for key in series_of(wildcards)],
        measures=lambda wildcards: [of_network(MEASURES, key) for key in series_of(wildcards)],
        stamp=stamp_of("verify_reachability"),
    output:
        verified=VERIFIED,
    log:
        f"{RESULTS}/logs/verify_reachability/{{dataset}}/{{algorithm}}/{{diversifier}}.log",
    resources:
        **resources_for("verify_reachability"),
    params:
        stage=lambda wildcards: graph_tool_stage(
            "graphtool:verify_reachability",
            networks=series_of(wildcards),
            most=settings.graph_tool.verified_eccentricities,
            seed=settings.seed,
        ),
    run:
        call(params.stage, input, output, log, threads)


rule maps:
    """A map of each of the study's networks at one N."""
    input:
        [of_network(f"{MAP}.png", key) for key in MAPPED],


rule caves:
    """The caves of each undiversified network at one N."""
    input:
        [of_network(f"{CAVES}.csv", key) for key in MAPPED if key.diversifier == "none"],


rule verify:
    """Check all components, bow ties and eccentricities against graph-tool."""
    input:
        sorted(set(each_network(VERIFIED, settings.n))),
