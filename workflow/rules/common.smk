import os
import re
import sys

from snakemake.exceptions import WorkflowError

from recnav.errors import InputError
from recnav.settings.own_datasets import TABLE_OF
from recnav.settings.sources import GENERATED_SOURCES, KNOWN_SOURCES, SAMPLE_WIKIPEDIA
from recnav.study.runner.stage import stage
from recnav.settings.base import NAME_PATTERN
from recnav.study.config.study import load_settings

# The config may name a module:function that lies in the study's folder.
sys.path.append(os.getcwd())
try:
    settings = load_settings(config)
except InputError as error:
    sys.exit(f"Error: {error}")

RESULTS = f"results/{settings.study}"
NETWORK = "{dataset}/{algorithm}/{diversifier}/top{n}"
ALL_ITEMS = f"{RESULTS}/catalogs/{{dataset}}/items.parquet"
HOLDOUT = f"{RESULTS}/holdout/{{dataset}}"
# What networks are built over. With a holdout, it counts only the remaining ratings.
ITEMS = f"{HOLDOUT}/items.parquet" if settings.holdout else ALL_ITEMS
NEAREST = f"{RESULTS}/similarities/{{dataset}}/{{algorithm}}/nearest.parquet"
VECTORS = f"{RESULTS}/similarities/{{dataset}}/{{algorithm}}/vectors.npz"
LINKS = f"{RESULTS}/networks/{NETWORK}.parquet"
MEASURES = f"{RESULTS}/reachability/{NETWORK}.parquet"
MISSIONS = f"{RESULTS}/missions/{{dataset}}.parquet"
OUTCOMES = f"{RESULTS}/outcomes/{NETWORK}.parquet"
WILDCARDS = {
    "dataset": NAME_PATTERN,
    "algorithm": "|".join(map(re.escape, settings.known("algorithms"))),
    "diversifier": "|".join(map(re.escape, settings.known("diversifiers"))),
    "n": "[1-9][0-9]*",
    "source": "|".join(map(re.escape, [*KNOWN_SOURCES, *GENERATED_SOURCES])),
    "wiki": f"wikipedia|{SAMPLE_WIKIPEDIA}",
    "part": "[0-9]+",
    "table": "|".join(TABLE_OF.values()),
    "number": "[789]",
    "format": "gt|graphml",
}


wildcard_constraints:
    **WILDCARDS,


def of_network(pattern, key):
    return pattern.format(**key._asdict())


def each_network(pattern, lengths):
    return [of_network(pattern, key) for key in settings.networks(lengths)]


def catalog_data(dataset, methods):
    """The catalogue's tables that these methods read, by name."""
    needs = sorted({need for method in methods for need in method.needs})
    for need in set(needs) - settings.data_of(dataset):
        raise WorkflowError(f"{methods[0].name} needs {need}, and {dataset} has none")
    return {need: f"{RESULTS}/{settings.files_of(dataset)[need]}" for need in needs}


def events_if_taken(wildcards):
    path = settings.files_of(wildcards.dataset).get("events")
    is_taken = path and settings.known("diversifiers")[wildcards.diversifier].takes_events
    return {"events": f"{RESULTS}/{path}"} if is_taken else {}


def algorithm_of(wildcards):
    return settings.known("algorithms")[wildcards.algorithm]


def similarities_stage(wildcards):
    algorithm = algorithm_of(wildcards)
    return stage(
        "networks:build_similarities",
        uses=[algorithm],
        algorithm=algorithm,
        pool=settings.pool,
        seed=settings.seed,
    )


def network_stage(wildcards):
    diversifier, n = settings.known("diversifiers")[wildcards.diversifier], int(wildcards.n)
    if n > settings.pool:
        raise WorkflowError(f"N = {n} is more than `pool`, which is {settings.pool}")
    return stage(
        "networks:build_network",
        uses=[diversifier],
        diversifier=diversifier,
        n=n,
        seed=settings.seed,
    )


def knowledge_of(wildcards):
    return settings.applicable("knowledge", wildcards.dataset)


def simulation_stage(wildcards):
    knowledge, walkers = knowledge_of(wildcards), settings.walkers_on(wildcards.diversifier)
    return stage(
        "networks:simulate_navigation",
        uses=knowledge + walkers,
        knowledge=knowledge,
        walkers=walkers,
        settings=settings.walk,
        seed=settings.seed,
    )
