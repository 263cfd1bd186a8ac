import hashlib
import json
import shutil
from importlib.resources import files
from pathlib import Path

from recnav.study.config import claimed
from recnav.study.config import shown

IS_EXTENDED = shown.has_further_diversifiers(settings)
GAINS = [f"{RESULTS}/tables/gains.csv"] * IS_EXTENDED
JUDGED = claimed.panels(settings)
JUDGED_WALKS = claimed.walks(settings)
RATING_SOURCES = sorted(
    {settings.source_of(name) for name in settings.datasets if name not in settings.own_datasets}
)
USERS_FILES = sorted(
    {
        *(
            path
            for name, own in settings.own_datasets.items()
            if name in settings.datasets
            for path in own.paths()
        ),
        *(path for name, path in settings.matching.overrides.items() if name in settings.datasets),
    }
)
WIKIS = list(dict.fromkeys(filter(None, map(settings.wikipedia_of, settings.datasets))))
ARCHIVED_PAGES = [f"{RESULTS}/wikipedia/{PAGES_FILE}"] * bool(WIKIS)
PROVENANCE = f"{RESULTS}/provenance.json"
# The sources' own records say what was read. Their settings may hold a contact or a token.
RECORDED_SETTINGS = settings.model_dump(mode="json", exclude={"sources"})


def quoted(*keys):
    """Settings for a caption to quote."""
    return settings.model_dump(mode="json", include=set(keys))


def table_file(name):
    path = f"{RESULTS}/tables/{name}.csv"
    return report(path, f"../report/tables/{name}.rst", "Tables", labels={"Table": name})


def network_labels(shows):
    return {"Network": NETWORK, "Shows": shows}


def provenance_labels(wildcards):
    """Runs only for --report, which would put today's settings under an earlier run's figures."""
    record = json.loads(Path(PROVENANCE).read_text(encoding="utf-8"))
    changed = [
        key for key in RECORDED_SETTINGS if record["settings"].get(key) != RECORDED_SETTINGS[key]
    ]
    for name, digest in record["results"].items():
        if hashlib.sha256(Path(RESULTS, name).read_bytes()).hexdigest() != digest:
            changed.append(name)
    if changed:
        sys.exit(f"Error: Run the study first. Changed since its last run: {', '.join(changed)}")
    return {"Page": "sources, software and settings"}


def graphs_stage(wildcards):
    if not shutil.which("dot"):
        sys.exit("Error: This needs Graphviz, whose `dot` is not on the path.")
    return stage(
        "draw_graphs",
        watch=[workflow.main_snakefile, *sorted(files("recnav").glob("workflow/rules/*.smk"))],
        snakefile=str(workflow.main_snakefile),
        config=config,
        targets=[of_network(pattern, WALKED) for pattern in (MEASURES, OUTCOMES)],
    )
