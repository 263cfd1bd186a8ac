ACCURACY = f"{RESULTS}/accuracy/{{dataset}}/{{algorithm}}/top{{n}}.csv"


def all_events(wildcards):
    if not settings.holdout:
        raise WorkflowError("Accuracy needs `holdout` in the config")
    return f"{RESULTS}/{settings.files_of(wildcards.dataset, is_split=False)['events']}"


def compared(wildcards):
    panel = wildcards.dataset, wildcards.algorithm
    return [key for key in settings.networks([int(wildcards.n)]) if key.panel == panel]


def accuracy_stage(wildcards):
    return stage(
        "accuracy:measure_accuracy",
        networks=compared(wildcards),
        intervals=settings.intervals,
        seed=settings.seed,
    )
