"""A short console for Snakemake, which prints 15 lines for each of a study's 700 jobs."""

import logging
import re
import sys

from snakemake_interface_logger_plugins.base import LogHandlerBase

_CHATTER = ("Select jobs to execute", "Job rate limit reached")
_INPUT_ERROR = re.compile(r'InputError in file [^\n]*\n(.*?)\n  File "', re.DOTALL)
_SECONDS_BETWEEN_COUNTS = 5
_MOST_JOBS_IN_FULL = 30


class LogHandler(LogHandlerBase):
    """Cuts the traceback off an error that is meant for the user, and sums up a run of many jobs.

    Such a run names each rule as it first starts, and counts the jobs now and then. Snakemake's
    log file still has everything.
    """

    writes_to_stream = True
    writes_to_file = has_filter = has_formatter = needs_rulegraph = False

    def __post_init__(self) -> None:
        self._started: set[str] = set()
        self._counted, self._is_long = 0.0, False

    def emit(self, record: logging.LogRecord) -> None:
        settings, fields = self.common_settings, vars(record)
        self._is_long |= fields.get("stats", {}).get("total", 0) > _MOST_JOBS_IN_FULL
        # A dry run is there to list the jobs and their reasons.
        is_whole = settings.dryrun or settings.verbose
        text = self.format(record) if is_whole else self._shortened(record)
        if text and text != "None":
            print(text, file=sys.stdout if settings.stdout else sys.stderr, flush=True)

    def _shortened(self, record: logging.LogRecord) -> str:
        fields = vars(record)
        if error := _INPUT_ERROR.search(str(record.msg)):
            return f"Error: {error[1]}"
        match fields.get("event") if self._is_long else "":
            case "job_info":
                is_first = fields["rule_name"] not in self._started
                self._started.add(fields["rule_name"])
                return f"Starting {fields['rule_name']}" * is_first
            case "progress" if fields["done"] < fields["total"]:
                if record.created - self._counted < _SECONDS_BETWEEN_COUNTS:
                    return ""
                self._counted = record.created
            case "job_started" | "job_finished" | "group_info":
                return ""
        return "" if self._is_long and str(record.msg).startswith(_CHATTER) else self.format(record)
