# Trust a result only if it is the file whose making Snakemake recorded.
#
# Snakemake alone takes a file without a record to be up to date under any settings, and holds a
# record against whatever file now lies at its path. Both happen when results are copied in or
# .snakemake/ is deleted. It has no option for this, so its comparison of settings is extended.

import os

from snakemake.persistence import ParamsChange, PersistenceBase

# Archives and some file systems round the time of a file.
TIME_TOLERANCE = 2


def is_as_recorded(persistence, path):
    if not os.path.isfile(path):
        return os.path.isdir(path) or path.is_flagged("temp")
    record = persistence.metadata(path)
    return record is not None and abs(os.path.getmtime(path) - record.endtime) <= TIME_TOLERANCE


def settings_or_files_changed(persistence, job, file=None, compare=PersistenceBase.params_changed):
    if all(is_as_recorded(persistence, path) for path in job.output):
        return compare(persistence, job, file)
    return ParamsChange(only_old={"unknown, as the output is missing or was not made here"})


# The jobs on a cluster's nodes start before their inputs have records.
if workflow.is_main_process:
    PersistenceBase.has_metadata = lambda persistence, job: True
    PersistenceBase.params_changed = settings_or_files_changed
