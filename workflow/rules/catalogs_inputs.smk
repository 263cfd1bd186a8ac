from recnav.settings.catalogs import DATASET_PATTERN, RATINGS_PATTERN


def rated_file(name):
    return lambda wildcards: f"{RESULTS}/rated/{settings.source_of(wildcards.dataset)}/{name}"


def articles_if_any(wildcards):
    if not settings.has_articles(wildcards.dataset):
        return {}
    return {"articles": f"{RESULTS}/catalogs/{wildcards.dataset}/articles.parquet"}
