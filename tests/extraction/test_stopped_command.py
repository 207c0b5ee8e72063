"""The real command, with real workers, stopped as a user or a job scheduler would stop it."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.extraction import documents

# Announces the moment that the test names, and waits there.
PAUSING_COMMAND = """
import signal, sys, time, django
# Tests that run as a background job inherit an ignored Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)
django.setup()
from extraction.core.pipeline import Extraction
from extraction.results import ResultWriter
from termsite.cli import main

def pause(*given):
    print("paused", flush=True)
    time.sleep(600)

if sys.argv.pop(1) == "analysing":
    Extraction._receive = pause
else:
    ResultWriter._write_packed = pause
main()
"""


@pytest.mark.parametrize(("moment", "stop"), [("analysing", signal.SIGINT), ("storing", signal.SIGTERM)])
def test_a_stopped_command_leaves_no_rows_and_no_process(tmp_path, moment, stop):
    (tmp_path / "texts").mkdir()
    for text in documents(4, lines=4000):
        (tmp_path / "texts" / text.name).write_text(text.content, encoding="utf-8")
    site = {"TERMSITE_HOME": str(tmp_path), "DATABASE_URL": "", "DJANGO_SETTINGS_MODULE": "termsite.settings"}
    with subprocess.Popen(
        [sys.executable, "-c", PAUSING_COMMAND, moment, "extract_terms", tmp_path / "texts", "--workers=2"],
        env=os.environ | site,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as command:
        try:
            assert command.stdout.readline() == "paused\n"
            os.killpg(command.pid, stop)
            # The workers hold the pipes open for as long as they live.
            _, errors = command.communicate(timeout=120)
        finally:
            command.kill()
    assert command.returncode == 130
    assert errors.endswith("Stopped.\n")
    assert "Traceback" not in errors
    with closing(sqlite3.connect(tmp_path / "termsite.sqlite3")) as database:
        for table in ("project", "document", "page", "run", "term", "candidate"):
            assert database.execute(f"SELECT COUNT(*) FROM extraction_{table}").fetchone() == (0,)
