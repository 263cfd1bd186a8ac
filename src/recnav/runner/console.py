"""Keep a run's console short. Snakemake prints 15 lines a job, and a study has 700 jobs."""

import logging

_CHATTER = ("Select jobs to execute", "Job rate limit reached")
_SECONDS_BETWEEN_COUNTS = 5
_MOST_JOBS_IN_FULL = 30


class Brief(logging.Filter):
    """Names each rule as it first starts, counts the jobs now and then, and passes all the rest.

    It is for the console's handler alone, so Snakemake's log file still has every job. A run of
    a few jobs is shown in full.
    """

    def __init__(self, console: logging.Handler) -> None:
        super().__init__()
        self._console = console
        self._started: set[str] = set()
        self._counted = 0.0
        self._is_long = False

    def filter(self, record: logging.LogRecord) -> bool:
        fields = vars(record)
        self._is_long |= fields.get("stats", {}).get("total", 0) > _MOST_JOBS_IN_FULL
        if not self._is_long:
            return True
        match fields.get("event"):
            case "job_info":
                if (rule := fields["rule_name"]) not in self._started:
                    self._started.add(rule)
                    line = {"msg": f"Starting {rule}", "levelname": "INFO", "levelno": logging.INFO}
                    self._console.handle(logging.makeLogRecord(line))
                return False
            case "progress":
                is_due = record.created - self._counted >= _SECONDS_BETWEEN_COUNTS
                if is_due:
                    self._counted = record.created
                return is_due or fields["done"] == fields["total"]
            case "job_started" | "job_finished" | "group_info":
                return False
        return not str(record.msg).startswith(_CHATTER)
