"""Warm worker processes, which the threads of Snakemake hand their jobs to.

Most jobs are milliseconds of work, and a new process spends a second on its imports.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from multiprocessing import Pipe
from pathlib import Path
from typing import Any

from recnav.errors import InputError

# A worker holds some 600 MB. While jobs end as often as this, more would only wait for Snakemake.
_PATIENCE_SECONDS = 0.25
_STARTED_AT_ONCE = 2
# Beyond those that may be busy. Each set of plug-ins has workers of its own.
_SPARE_WORKERS = 4
# Jobs bring their own threads, and sums in BLAS depend on its thread count.
_ONE_THREAD = dict.fromkeys(["OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS"], "1")
# Otherwise Arrow and each thread keep the memory that they have freed: a sixth of a worker's.
_ONE_HEAP = {"ARROW_DEFAULT_MEMORY_POOL": "system", "MALLOC_ARENA_MAX": "2"}
# Kills its process group when its input closes. A thread in the worker could not, while a plug-in
# holds the GIL, and a job that outlived a killed Snakemake would write into the next run's files.
_WATCHDOG = ["/bin/sh", "-c", "read _; kill -9 0"]


class ImportTimeoutError(InputError):
    """A plug-in hangs on import."""


class Worker:
    """One process, and all that it starts. They end with this one, however it ends."""

    def __init__(self, results: Path, plugins: list[str]) -> None:
        self.plugins = plugins
        self._watchdog = subprocess.Popen(_WATCHDOG, stdin=subprocess.PIPE, process_group=0)
        self._connection, theirs = Pipe()
        with theirs:
            # -P keeps the study's folder, with the user's own modules, behind the libraries.
            module = "recnav.study.runner.worker"
            self._process = subprocess.Popen(
                [sys.executable, "-Pum", module, str(theirs.fileno()), str(results)],
                stdin=subprocess.DEVNULL,
                env={**_ONE_HEAP, **os.environ, **_ONE_THREAD},
                pass_fds=[theirs.fileno()],
                process_group=self._watchdog.pid,
            )

    def run(self, job: dict[str, Any], import_seconds: float) -> dict[str, Any]:
        """The job's `fault`, if any, and the files that plug-ins have read."""
        message, deadline = None, float("inf")
        try:
            self._connection.send(job)
            while not isinstance(message, dict):
                if self._connection.poll(0.2):
                    message = self._connection.recv()
                    deadline = time.monotonic() + (import_seconds if message else float("inf"))
                elif not self.is_alive():  # A child of its own may hold the connection open.
                    raise EOFError
                elif time.monotonic() > deadline:
                    raise ImportTimeoutError(
                        f"Importing {message} took more than {import_seconds:g} s. If it needs "
                        "longer, raise `import_seconds`."
                    )
        except (EOFError, OSError):
            code = self._process.wait()
            cause = signal.strsignal(-code) if code < 0 else f"exit code {code}"
            plugins = f" with the plug-in {', '.join(self.plugins)}" * bool(self.plugins)
            raise InputError(f"The worker died{plugins} ({cause}). See {job['log']}") from None
        return message

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def kill(self) -> None:
        assert self._watchdog.stdin
        self._watchdog.stdin.close()
        self._process.kill()


class Pool:
    """At most `size` jobs run at a time. A plug-in shares its workers with no other code's jobs."""

    def __init__(self, size: int, results: Path, import_seconds: float) -> None:
        self._size, self._results, self._import_seconds = size, results, import_seconds
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._hanging: dict[tuple[str, ...], InputError] = {}
        self._changed, self._last_change, self._is_closed = threading.Condition(), 0.0, False

    def run(self, job: dict[str, Any]) -> dict[str, str | None]:
        """Run a job, and return the digests of the files that its plug-ins read."""
        worker, is_sound = self._take(job["stage"]["plugins"]), False
        try:
            answer = worker.run(job, self._import_seconds)
            is_sound = not answer["fault"]
        except InputError as error:
            if isinstance(error, ImportTimeoutError):
                self._hanging[tuple(worker.plugins)] = error
            raise InputError("Interrupted.") if self._is_closed else error from None
        finally:
            self._release(worker, is_sound)
        if not is_sound:
            raise InputError(answer["fault"])
        return answer["reads"]

    def close(self) -> None:
        """End all workers now. Their jobs fail, and so do those that wait."""
        with self._changed:
            self._is_closed = True
            for worker in (*self._idle, *self._busy):
                worker.kill()

    def _take(self, plugins: list[str]) -> Worker:
        with self._changed:
            while not self._is_closed:
                if tuple(plugins) in self._hanging:
                    raise InputError(self._hanging[tuple(plugins)].message)
                if len(self._busy) < self._size and (worker := self._idle_or_new(plugins)):
                    self._busy.add(worker)
                    self._last_change = time.monotonic()
                    return worker
                self._changed.wait(_PATIENCE_SECONDS)
        raise InputError("Interrupted.")

    def _idle_or_new(self, plugins: list[str]) -> Worker | None:
        for worker in reversed(self._idle):
            if worker.plugins == plugins and worker.is_alive():
                self._idle.remove(worker)
                return worker
        alike = sum(worker.plugins == plugins for worker in self._busy)
        if alike >= _STARTED_AT_ONCE and time.monotonic() - self._last_change < _PATIENCE_SECONDS:
            return None
        if len(self._idle) + len(self._busy) >= self._size + _SPARE_WORKERS:
            self._idle.pop(0).kill()
        return Worker(self._results, plugins)

    def _release(self, worker: Worker, is_sound: bool) -> None:
        with self._changed:
            self._busy.remove(worker)
            if is_sound:
                self._idle.append(worker)
            else:
                worker.kill()
            self._changed.notify_all()
