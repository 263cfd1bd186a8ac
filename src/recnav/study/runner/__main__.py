"""The process that `call_apart` starts."""

import json
import multiprocessing
import os
import sys
import threading
from pathlib import Path

from recnav.errors import InputError
from recnav.study.runner.call import call


def _end_with_parent() -> None:
    """A job that outlived a killed Snakemake would write into the files of the next run."""
    os.read(sys.stdin.fileno(), 1)
    for worker in multiprocessing.active_children():
        worker.kill()
    os._exit(1)


if __name__ == "__main__":
    job = json.loads(sys.stdin.readline())
    threading.Thread(target=_end_with_parent, daemon=True).start()
    sys.path.append(str(Path.cwd()))
    try:
        call(*job)
    except InputError as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
