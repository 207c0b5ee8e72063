import logging
import re

LINK_SECRET = re.compile(r"(?<=/sign-in/)[^/\s]+")


class Discreet(logging.Filter):
    """Keeps a link's secret out of the log, and tracebacks out of mere refusals."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name == "django.security.DisallowedHost":
            # Django's advice is to change ALLOWED_HOSTS, which follows from that setting.
            refusal = record.getMessage().partition(" You may need")[0]
            record.msg = f"{refusal} If it is this site's, set TERMSITE_URL to its address."
            record.args = record.exc_info = None
        record.msg, record.args = LINK_SECRET.sub("…", record.getMessage()), None
        if record.levelno < logging.ERROR:
            record.exc_info = None
        return True
