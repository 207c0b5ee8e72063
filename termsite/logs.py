import logging
import re

LINK_SECRET = re.compile(r"(?<=/sign-in/)[^/\s]+")


class Discreet(logging.Filter):
    """Keeps a link's secret out of the log, and tracebacks out of mere refusals."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = LINK_SECRET.sub("…", record.getMessage()), None
        if record.levelno < logging.ERROR:
            record.exc_info = None
        return True
