from recnav.graphtool.library import require_graph_tool

MAP = f"{RESULTS}/maps/{NETWORK}"
CAVES = f"{RESULTS}/caves/{NETWORK}"
EXPORT = f"{RESULTS}/exports/{NETWORK}"
VERIFIED = f"{RESULTS}/verification/{{dataset}}/{{algorithm}}/{{diversifier}}.csv"
MAPPED = settings.networks([nearest(settings.graph_tool.n, settings.n)])


def graph_tool_stage(name, **arguments):
    """Without graph-tool, stop before any job has run."""
    try:
        require_graph_tool()
    except InputError as error:
        sys.exit(f"Error: {error}")  # an exception would be buried in a traceback
    return stage(name, **arguments)


def map_stage(wildcards):
    return graph_tool_stage(
        "graphtool:plot_map",
        panel=shown.panel(settings, wildcards.dataset, wildcards.algorithm),
        diversifier=wildcards.diversifier,
        n=int(wildcards.n),
        titles=settings.graph_tool.map_titles,
        most_items=settings.graph_tool.most_items,
        seed=settings.seed,
        dpi=settings.figures.dpi,
    )


def series_of(wildcards):
    """The study's networks that differ only in N."""
    names = wildcards.dataset, wildcards.algorithm, wildcards.diversifier
    if series := [
        key for key in settings.networks(settings.n) if (*key.panel, key.diversifier) == names
    ]:
        return series
    raise WorkflowError(f"{'/'.join(names)} is not part of the study")
