"""One log file a job, although jobs share a process."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

logger = logging.getLogger("recnav")
_HANDLERS_LOCK = threading.Lock()


@contextmanager
def logging_to(path: Path) -> Iterator[None]:
    """Send what this thread logs under `recnav` to a file, with the traceback of a failure."""
    path.parent.mkdir(parents=True, exist_ok=True)
    thread = threading.get_ident()
    handler = logging.FileHandler(path, mode="w", encoding="utf-8")
    handler.addFilter(lambda record: record.thread == thread)
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    logger.setLevel(logging.INFO)
    logger.propagate = False
    # A new list, because other threads may be walking the old one.
    with _HANDLERS_LOCK:
        logger.handlers = [*logger.handlers, handler]
    try:
        yield
    except Exception:
        logger.exception("failed")
        raise
    finally:
        with _HANDLERS_LOCK:
            logger.handlers = [other for other in logger.handlers if other is not handler]
        handler.close()
