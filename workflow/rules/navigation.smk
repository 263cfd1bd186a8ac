rule build_missions:
    """Draw the missions that all networks of a catalogue share."""
    input:
        catalog=ITEMS,
        stamp=stamp_of("build_missions"),
    output:
        missions=MISSIONS,
    log:
        f"{RESULTS}/logs/build_missions/{{dataset}}.log",
    localrule: True
    resources:
        **resources_for("small"),
    params:
        stage=stage(
            "networks:build_missions",
            uses=settings.chosen("scenarios"),
            scenarios=settings.chosen("scenarios"),
            count=settings.missions,
            clusters=settings.clusters,
            seed=settings.seed,
        ),
    run:
        call(params.stage, input, output, log, threads)


rule simulate_navigation:
    """Walk one network's missions with each kind of knowledge."""
    input:
        unpack(lambda wildcards: catalog_data(wildcards.dataset, knowledge_of(wildcards))),
        catalog=ITEMS,
        nearest=NEAREST,
        vectors=VECTORS,
        missions=MISSIONS,
        network=LINKS,
        stamp=stamp_of("simulate_navigation"),
    output:
        outcomes=OUTCOMES,
    log:
        f"{RESULTS}/logs/simulate_navigation/{NETWORK}.log",
    threads: threads_for("simulate_navigation")
    resources:
        **resources_for("simulate_navigation"),
    params:
        stage=simulation_stage,
    run:
        call(params.stage, input, output, log, threads)
