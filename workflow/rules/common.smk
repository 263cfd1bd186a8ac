import os
import re
import sys

from snakemake.exceptions import WorkflowError

from recnav.errors import InputError
from recnav.study.runner.call import call, call_apart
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
ITEMS = f"{RESULTS}/catalogs/{{dataset}}/items.parquet"
NEAREST = f"{RESULTS}/similarities/{{dataset}}/{{algorithm}}/nearest.parquet"
VECTORS = f"{RESULTS}/similarities/{{dataset}}/{{algorithm}}/vectors.npz"
LINKS = f"{RESULTS}/networks/{NETWORK}.parquet"
MEASURES = f"{RESULTS}/reachability/{NETWORK}.parquet"
MISSIONS = f"{RESULTS}/missions/{{dataset}}.parquet"
OUTCOMES = f"{RESULTS}/outcomes/{NETWORK}.parquet"


wildcard_constraints:
    dataset=NAME_PATTERN,
    algorithm="|".join(map(re.escape, settings.known("algorithms"))),
    diversifier="|".join(map(re.escape, settings.known("diversifiers"))),
    n="[1-9][0-9]*",


def each_network(pattern, lengths):
    return [pattern.format(**key._asdict()) for key in settings.networks(lengths)]


def catalog_data(dataset, methods):
    """The catalogue's tables that these methods read, by name."""
    needs = sorted({need for method in methods for need in method.needs})
    for need in set(needs) - settings.data_of(dataset):
        raise WorkflowError(f"{methods[0].name} needs {need}, and {dataset} has none")
    return {need: f"{RESULTS}/catalogs/{dataset}/{need}.parquet" for need in needs}


def algorithm_of(wildcards):
    return settings.known("algorithms")[wildcards.algorithm]


def similarities_stage(wildcards):
    algorithm = algorithm_of(wildcards)
    return stage(
        "build_similarities",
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
        "build_network", uses=[diversifier], diversifier=diversifier, n=n, seed=settings.seed
    )


def floors_of(wildcards):
    options = settings.known("diversifiers")[wildcards.diversifier].options
    return (options["floor"], options["list_floor"]) if "list_floor" in options else None


def knowledge_of(wildcards):
    return settings.applicable("knowledge", wildcards.dataset)


def simulation_stage(wildcards):
    knowledge, walkers = knowledge_of(wildcards), settings.walkers_on(wildcards.diversifier)
    return stage(
        "simulate_navigation",
        uses=knowledge + walkers,
        knowledge=knowledge,
        walkers=walkers,
        settings=settings.walk,
        seed=settings.seed,
    )
