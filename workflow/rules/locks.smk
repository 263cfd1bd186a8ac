# Snakemake ends a run by deleting the folder of all locks. Another study in this folder would lose
# its lock, or crash if it is about to take it. So a run removes its own, and only --unlock all.

from pathlib import Path

from snakemake.persistence.file import FilePersistence


def remove_own_locks(persistence):
    while persistence._lockfile:
        Path(persistence._lockfile.popitem()[1]).unlink(missing_ok=True)


FilePersistence.unlock = remove_own_locks
FilePersistence.cleanup_locks = FilePersistence._delete_locks
