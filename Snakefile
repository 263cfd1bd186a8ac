from pathlib import Path

from recnav.study.runner.session import lock_study

# With --directory, that folder may have no config of its own.
DEFAULTS = Path("config/config.yaml")


configfile: DEFAULTS if DEFAULTS.exists() else Path(workflow.basedir, DEFAULTS)


module study:
    snakefile:
        "workflow/Snakefile"
    config:
        config


use rule * from study


onstart:
    lock_study(config.get("study", "sample"))
