rule build_similarities:
    """Compute one algorithm's item vectors, and each item's most similar items."""
    input:
        unpack(lambda wildcards: catalog_data(wildcards.dataset, [algorithm_of(wildcards)])),
        catalog=ITEMS,
        stamp=stamp_of("build_similarities"),
    output:
        nearest=NEAREST,
        vectors=VECTORS,
    log:
        f"{RESULTS}/logs/build_similarities/{{dataset}}/{{algorithm}}.log",
    threads: threads_for("build_similarities")
    resources:
        **resources_for("build_similarities"),
    params:
        stage=similarities_stage,
    run:
        call(params.stage, input, output, log, threads)


rule build_network:
    """Choose each item's N links with one diversifier."""
    input:
        unpack(events_if_taken),
        catalog=ITEMS,
        nearest=NEAREST,
        vectors=VECTORS,
        stamp=stamp_of("build_network"),
    output:
        network=LINKS,
    log:
        f"{RESULTS}/logs/build_network/{NETWORK}.log",
    localrule: True
    threads: threads_for("build_network")
    resources:
        **resources_for("build_network"),
        network_jobs=1,
    params:
        stage=network_stage,
    run:
        call(params.stage, input, output, log, threads)


rule measure_reachability:
    """Measure one network's components, clustering, eccentricities and bow tie."""
    input:
        catalog=ITEMS,
        nearest=NEAREST,
        network=LINKS,
        stamp=stamp_of("measure_reachability"),
    output:
        reachability=MEASURES,
    log:
        f"{RESULTS}/logs/measure_reachability/{NETWORK}.log",
    localrule: True
    threads: threads_for("measure_reachability")
    resources:
        **resources_for("measure_reachability"),
        network_jobs=1,
    params:
        stage=lambda wildcards: stage(
            "networks:measure_reachability",
            n=int(wildcards.n),
            floors=settings.known("diversifiers")[wildcards.diversifier].floors,
            eccentricity=settings.eccentricity,
            seed=settings.seed,
        ),
    run:
        call(params.stage, input, output, log, threads)
