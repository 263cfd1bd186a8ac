include: "catalogs_inputs.smk"


rule filter_ratings:
    """Read a source's ratings and items, and apply the filters that need no Wikipedia."""
    input:
        archive=f"{RESULTS}/sources/{{source}}.zip",
    output:
        catalog=f"{RESULTS}/rated/{{source}}/items.parquet",
        ratings=f"{RESULTS}/rated/{{source}}/ratings.parquet",
        counts=f"{RESULTS}/rated/{{source}}/counts.json",
    log:
        f"{RESULTS}/logs/filter_ratings/{{source}}.log",
    wildcard_constraints:
        source=RATINGS_PATTERN,
    params:
        stage=stage("filter_ratings"),
    run:
        call(params.stage, input, output, log, threads)


rule build_catalog:
    """Keep the items that have an article, or all rated items, with their ratings."""
    input:
        unpack(articles_if_any),
        rated_items=rated_file("items.parquet"),
        rated=rated_file("ratings.parquet"),
        counts=rated_file("counts.json"),
    output:
        catalog=f"{RESULTS}/catalogs/{{dataset}}/items.parquet",
        ratings=f"{RESULTS}/catalogs/{{dataset}}/ratings.parquet",
        filters=f"{RESULTS}/catalogs/{{dataset}}/filters.csv",
    log:
        f"{RESULTS}/logs/build_catalog/{{dataset}}.log",
    wildcard_constraints:
        dataset=DATASET_PATTERN,
    params:
        stage=lambda wildcards: stage("build_catalog", dataset=wildcards.dataset),
    run:
        call(params.stage, input, output, log, threads)
