include: "sources_inputs.smk"


rule download_source:
    """Get a zip file of ratings, through the cache that all studies share, and verify it."""
    input:
        generated=generated_source,
        stamp=stamp_of("download_source"),
    output:
        archive=f"{RESULTS}/sources/{{source}}.zip",
        provenance=f"{RESULTS}/sources/{{source}}.json",
    log:
        f"{RESULTS}/logs/download_source/{{source}}.log",
    localrule: True
    params:
        stage=download_stage,
    run:
        call(params.stage, input, output, log, threads)
