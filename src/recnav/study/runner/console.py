"""Keep a run's console short. Snakemake prints 15 lines a job, and a study has 700 jobs."""

import logging
import re

_CHATTER = ("Select jobs to execute", "Job rate limit reached")
_INPUT_ERROR = re.compile(r'InputError in file [^\n]*\n(.*?)\n  File "', re.DOTALL)
_SECONDS_BETWEEN_COUNTS = 5
_MOST_JOBS_IN_FULL = 30


class Brief(logging.Filter):
    """Cuts the traceback off an error that is meant for the user, and sums up a run of many jobs.

    Such a run names each rule as it first starts, and counts the jobs now and then. The filter is
    for the console's handler alone, so Snakemake's log file still has everything.
    """

    def __init__(self, console: logging.Handler) -> None:
        super().__init__()
        self._console = console
        self._started: set[str] = set()
        self._counted = 0.0
        self._is_long = False

    def filter(self, record: logging.LogRecord) -> bool:
        fields = vars(record)
        if error := _INPUT_ERROR.search(str(record.msg)):
            self._say(logging.ERROR, f"Error: {error[1]}")
            return False
        self._is_long |= fields.get("stats", {}).get("total", 0) > _MOST_JOBS_IN_FULL
        if not self._is_long:
            return True
        match fields.get("event"):
            case "job_info":
                if (rule := fields["rule_name"]) not in self._started:
                    self._started.add(rule)
                    self._say(logging.INFO, f"Starting {rule}")
                return False
            case "progress":
                is_due = record.created - self._counted >= _SECONDS_BETWEEN_COUNTS
                if is_due:
                    self._counted = record.created
                return is_due or fields["done"] == fields["total"]
            case "job_started" | "job_finished" | "group_info":
                return False
        return not str(record.msg).startswith(_CHATTER)

    def _say(self, level: int, line: str) -> None:
        self._console.handle(logging.LogRecord("recnav", level, "", 0, line, None, None))
