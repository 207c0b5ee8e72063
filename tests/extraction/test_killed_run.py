"""A real process, killed in the middle of writing a run."""

import signal
import subprocess
import sys
from dataclasses import replace
from datetime import timedelta

import pytest
from django.conf import settings
from django.db import connection
from django.utils import timezone

from extraction.models import Candidate, Project, Run, Term
from extraction.runs import begin_run, fail_stale_runs
from tests.support.runs import LENIENT, run_again, work_through_tasks

DYING_WORKER = """
import os, signal, sys, django
django.setup()
from extraction import columns, models, runs, signals

def die(*given, **named):
    os.kill(os.getpid(), signal.SIGKILL)

django.db.connection.settings_dict["NAME"], run_id, moment = sys.argv[1:]
if moment == "publishing":
    signals.run_became_current.connect(die)
else:
    columns.pack = die
runs.carry_out(models.Run.objects.get(pk=run_id), workers=1)
"""


@pytest.mark.parametrize("moment", ["storing", "publishing"])
def test_a_killed_run_shows_nothing_then_fails_and_is_tidied_away(transactional_db, project, run, moment):
    wider = replace(LENIENT, min_count=1)
    killed = begin_run(project, wider)
    arguments = [str(connection.settings_dict["NAME"]), str(killed.pk), moment]
    process = subprocess.run([sys.executable, "-c", DYING_WORKER, *arguments], cwd=settings.ASSETS)
    assert process.returncode == -signal.SIGKILL
    assert killed.candidates.exists()
    assert Project.objects.get().current_run == run
    assert Candidate.objects.published().count() == run.candidate_count

    Run.objects.running().update(heartbeat_at=timezone.now() - timedelta(seconds=45))
    fail_stale_runs()
    work_through_tasks()
    assert Candidate.objects.count() == Term.objects.count() == run.candidate_count
    assert run_again(project, wider).candidate_count > run.candidate_count
