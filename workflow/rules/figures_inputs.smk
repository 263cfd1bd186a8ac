from recnav.settings.base import NetworkKey
from recnav.settings.figures import FIGURES as FIGURE_TABLE, nearest
from recnav.study.config import shown

try:
    SHOWN = shown.of(settings)
except InputError as error:
    sys.exit(f"Error: {error}")
PIECE, WALKED = (
    NetworkKey(*SHOWN.example.key, "none", SHOWN.arguments(name)["n"])
    for name in ("piece", "walks")
)
FIGURE_NAMES = dict(enumerate(FIGURE_TABLE, 1))
NUMBERS_OF_KIND = {
    kind: [number for number, name in FIGURE_NAMES.items() if FIGURE_TABLE[name][0] == kind]
    for kind, _ in FIGURE_TABLE.values()
}
FIGURES = expand(
    f"{RESULTS}/figures/figure{{number}}.{{kind}}",
    number=range(1, 10 + bool(FURTHER_TABLES)),
    kind=["pdf", "png"],
)
# What the report's menu says of each. The others go by their scenario.
SUBJECTS = {
    "piece": "a piece of a network",
    "reachability": "components and distances",
    "shares": "the bow tie over N",
    "bow_tie": "the bow tie to scale",
    "flows": "moves in the bow tie",
    "walks": "example walks",
    "tradeoff": "the price of navigability",
}


def figure_data(number):
    kind, tables = FIGURE_TABLE[FIGURE_NAMES[number]][0], SHOWN.tables(FIGURE_NAMES[number])
    if kind == "piece":
        return [of_network(ITEMS, PIECE), of_network(LINKS, PIECE)]
    if kind == "walks":
        return list(rules.trace_walks.output)
    return [f"{RESULTS}/tables/{table}.csv" for table in tables]


def figure_files(kind, numbers):
    """Both formats. The report shows the PNG. Figures of one kind share a rule."""
    stem = f"{RESULTS}/figures/figure{'{number}' if len(numbers) > 1 else numbers[0]}"

    def labels(wildcards):
        number = int(getattr(wildcards, "number", numbers[0]))
        shows = SUBJECTS.get(kind) or SHOWN.arguments(FIGURE_NAMES[number])["scenario"]
        return {"Figure": str(number), "Shows": shows.replace("_", "-")}

    category = "Reachability" if numbers[0] <= 5 else "Navigability"
    png = report(f"{stem}.png", f"../report/{kind}.rst", category, labels=labels)
    return {"pdf": f"{stem}.pdf", "png": png}


def figure_log(kind, numbers):
    folder = f"{RESULTS}/logs/plot_{kind}"
    return f"{folder}/figure{{number}}.log" if len(numbers) > 1 else f"{folder}.log"


def figure_stage(numbers):
    def described(wildcards):
        name = FIGURE_NAMES[number := int(getattr(wildcards, "number", numbers[0]))]
        kind, dpi = FIGURE_TABLE[name][0], settings.figures.dpi
        # Figures of one kind look alike, so they show their numbers.
        arguments = SHOWN.arguments(name) | ({"number": number} if len(numbers) > 1 else {})
        return stage("figures:plot_figure", kind=kind, dpi=dpi, **arguments)

    return described


def trace_stage(wildcards):
    knowledge, walker = shown.walk_knowledge(settings), settings.chosen("walkers")[0]
    return stage(
        "networks:trace_walks",
        uses=[*knowledge, walker],
        scenarios=settings.chosen("scenarios"),
        knowledge=knowledge,
        walker=walker,
        settings=settings.walk,
        most_steps=settings.figures.walk_steps,
        seed=settings.seed,
    )
