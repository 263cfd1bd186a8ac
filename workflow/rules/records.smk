# Trust a result only if it is the file whose making Snakemake recorded.
#
# Snakemake alone takes a file without a record to be up to date under any settings, and holds a
# record against whatever file now lies at its path. Both happen when results are copied in or
# .snakemake/ is deleted. It has no option for this, so its comparison of settings is extended.

import os

from snakemake.persistence import ParamsChange, PersistenceBase


def is_as_recorded(persistence, path):
    if not os.path.isfile(path):
        return os.path.isdir(path) or path.is_flagged("temp")
    record, written = persistence.metadata(path), os.path.getmtime(path)
    # Archives round a file's time, by up to 2 seconds.
    tolerance = 2 if written.is_integer() else 0.001
    return record is not None and abs(written - record.endtime) <= tolerance


def settings_or_files_changed(persistence, job, file=None, compare=PersistenceBase.params_changed):
    if all(is_as_recorded(persistence, path) for path in job.output):
        return compare(persistence, job, file)
    return ParamsChange(only_old={"unknown, as the output is missing or was not made here"})


# The jobs on a cluster's nodes start before their inputs have records.
if workflow.is_main_process:
    PersistenceBase.has_metadata = lambda persistence, job: True
    PersistenceBase.params_changed = settings_or_files_changed
