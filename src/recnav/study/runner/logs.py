"""One log file a job, although jobs share a process."""

import logging
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

logger = logging.getLogger("recnav")
_HANDLERS_LOCK = threading.Lock()
# Also after a bare path, which is how urllib3 names a URL in its errors.
_QUERY = re.compile(r"""((?:https?://|url: /)[^\s"'?]*)\?[^\s"']+""", re.IGNORECASE)


class _WithoutQueries(logging.Formatter):
    """The query of a signed URL is as good as a password, and logs get passed around."""

    def format(self, record: logging.LogRecord) -> str:
        return _QUERY.sub(r"\1", super().format(record))


@contextmanager
def logging_to(path: Path) -> Iterator[None]:
    """Send what this thread logs under `recnav` to a file, with the traceback of a failure."""
    path.parent.mkdir(parents=True, exist_ok=True)
    thread = threading.get_ident()
    handler = logging.FileHandler(path, mode="w", encoding="utf-8")
    handler.addFilter(lambda record: record.thread == thread)
    handler.setFormatter(_WithoutQueries("%(asctime)s %(levelname)s %(message)s"))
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
