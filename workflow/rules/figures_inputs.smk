from recnav.study.config import shown

try:
    PANELS, EXAMPLE = shown.panels(settings), shown.example(settings)
except InputError as error:
    sys.exit(f"Error: {error}")
PIECE = shown.example_network(settings, shown.nearest(settings.figures.piece_n, settings.n))
WALKED = shown.example_network(
    settings, shown.nearest(settings.figures.walk_n, settings.simulated_n)
)
FIGURE_SCENARIOS = {"7": "point_to_point", "8": "berrypicking", "9": "foraging"}
FIGURES = expand(
    f"{RESULTS}/figures/figure{{number}}.{{kind}}",
    number=range(1, 10 + IS_EXTENDED),
    kind=["pdf", "png"],
)


def figure_files(number, caption, category, subject=None):
    """Both formats of a figure. The report shows the PNG, by default as its scenario."""
    stem = f"{RESULTS}/figures/figure{number}"
    labels = lambda wildcards: {
        "Figure": str(number),
        "Shows": subject or scenario_of(wildcards).replace("_", "-"),
    }
    png = report(f"{stem}.png", f"../report/{caption}.rst", category, labels=labels)
    return {"pdf": f"{stem}.pdf", "png": png}


def figure_stage(name, **arguments):
    return stage(name, dpi=settings.figures.dpi, **arguments)


def of_network(pattern, key):
    return pattern.format(**key._asdict())


def scenario_of(wildcards):
    return shown.scenario(settings, FIGURE_SCENARIOS[wildcards.number])


def success_stage(wildcards):
    return figure_stage(
        "plot_success",
        scenario=scenario_of(wildcards),
        walker=settings.chosen("walkers")[0].name,
        lengths=[shown.nearest(n, settings.simulated_n) for n in settings.figures.success_n],
        panels=PANELS,
        bases=shown.bases(settings),
        knowledge=settings.figures.knowledge,
        confidence=settings.intervals.confidence,
    )


def trace_stage(wildcards):
    knowledge, walker = shown.walk_knowledge(settings), settings.chosen("walkers")[0]
    return stage(
        "trace_walks",
        uses=[*knowledge, walker],
        knowledge=knowledge,
        walker=walker,
        settings=settings.walk,
        most_steps=settings.figures.walk_steps,
        seed=settings.seed,
    )
