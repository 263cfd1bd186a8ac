"""A sign of life on standard error for work that takes a while."""

import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_QUIET_SECONDS = 3


@contextmanager
def showing_progress() -> Iterator[None]:
    """Show the package's latest log message and the time so far, once the work proves long.

    A terminal gets one line that ticks. A log gets a line for each step.
    """
    from tqdm import tqdm

    status = tqdm(
        bar_format="[{elapsed}] {desc}",
        delay=_QUIET_SECONDS if sys.stderr.isatty() else float("inf"),
        miniters=0,
        leave=False,
    )

    class Describe(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            status.set_description_str(record.getMessage(), refresh=False)

    def tick() -> None:
        logged = ""
        while not done.wait(0.25):
            if sys.stderr.isatty():
                status.update(0)
            elif status.desc != logged and status.format_dict["elapsed"] > _QUIET_SECONDS:
                logged = status.desc
                print(status, file=sys.stderr)

    done, handler, logger = threading.Event(), Describe(), logging.getLogger("recnav")
    ticker, level = threading.Thread(target=tick, daemon=True), logger.level
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()
        status.close()
        logger.removeHandler(handler)
        logger.setLevel(level)
