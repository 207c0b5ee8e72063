import errno
import time
from datetime import timedelta

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from extraction import heartbeat, results
from extraction.core.messages import InputError, Message
from extraction.core.result import Measure
from extraction.disk import DISK_FULL
from extraction.heartbeat import RunStoppedError
from extraction.models import (
    Candidate,
    OccurrenceBlock,
    PackedColumn,
    Project,
    Ranking,
    Run,
    RunDocument,
    Term,
)
from extraction.runs import (
    INTERRUPTED,
    UNEXPECTED,
    RunUnderWayError,
    begin_run,
    cancel_run,
    carry_out,
    claim,
    fail_stale_runs,
    queue_run,
)
from extraction.signals import run_became_current
from tests.support.runs import DOMAIN, LENIENT, REFERENCE, run_again, texts, work_through_tasks

LONG_AGO = timezone.now() - timedelta(seconds=45)


def stored_rows():
    return sum(
        model.objects.count()
        for model in (Term, Candidate, Ranking, OccurrenceBlock, PackedColumn, RunDocument)
    )


def status_of(run):
    return Run.objects.get(pk=run.pk).status


def test_a_run_records_what_it_was_made_from(run):
    assert run.is_published
    assert run.settings == LENIENT
    digests = run.sources.order_by("position").values_list("document__digest", flat=True)
    assert list(digests) == [text.digest for text in texts(DOMAIN) + texts(REFERENCE)]
    assert run.analyser_version
    assert run.domain_total > run.reference_total > 0
    assert run.candidate_count == run.candidates.count()


def test_a_candidate_keeps_its_counts_and_both_kinds_of_score(run):
    island, debt = (run.candidates.get(text=text) for text in ("νησί", "δημόσιο χρέος"))
    assert (island.domain_count, island.reference_count, island.document_count) == (2, 5, 2)
    assert island.rf == pytest.approx((2.5 / run.domain_total) / (5.5 / run.reference_total))
    assert island.rf_unsmoothed == pytest.approx((2 / run.domain_total) / (5 / run.reference_total))
    assert not island.passes
    assert debt.passes
    assert debt.llr_unsmoothed is None
    assert debt.form_list == ["δημόσιο χρέος", "δημόσιου χρέους"]


def test_the_runs_own_ranking_is_its_passing_candidates_in_order(run):
    passing = run.candidates.filter(rank__lte=run.passing_count).order_by("rank")
    ranking = run.rankings.get(measure=Measure.RUN)
    assert list(zip(ranking.term_ids, ranking.lengths, strict=True)) == list(
        passing.values_list("term", "length")
    )


def test_term_ids_say_nothing_of_rank(run):
    keys = list(run.project.terms.order_by("pk").values_list("key", flat=True))
    assert keys == sorted(keys)


def test_the_worker_carries_out_a_queued_run(project, corpora, admin):
    run = queue_run(project, LENIENT, admin)
    assert status_of(run) == Run.Status.QUEUED
    work_through_tasks()
    assert Project.objects.get().current_run == run


def test_a_project_has_one_active_run_and_a_run_is_claimed_once(project, corpora):
    run = queue_run(project, LENIENT, None)
    with pytest.raises(RunUnderWayError):
        queue_run(project, LENIENT, None)
    assert [claim(run), claim(run)] == [True, False]


def test_a_project_without_texts_gets_no_run(project):
    with pytest.raises(InputError, match="no economic texts"):
        queue_run(project, LENIENT, None)
    assert not Run.objects.exists()


def test_nothing_shows_before_the_last_commit(project, corpora):
    seen = []

    def look(stage, done):
        seen.append((stage, done, Candidate.objects.published().count(), Project.objects.get().current_run))

    carry_out(begin_run(project, LENIENT), workers=1, listener=look)
    assert (seen[0][0], seen[-1][0]) == (Run.Stage.PREPARING, Run.Stage.STORING)
    assert [done for _, done, *_ in seen] == sorted(done for _, done, *_ in seen)
    assert {tuple(shown) for _, _, *shown in seen} == {(0, None)}


def test_a_run_cancelled_while_waiting_never_starts(project, corpora):
    run = queue_run(project, LENIENT, None)
    cancel_run(run, None)
    work_through_tasks()
    assert (status_of(run), stored_rows()) == (Run.Status.CANCELLED, 0)


def test_a_run_cancelled_while_storing_leaves_no_rows(project, corpora, monkeypatch):
    run = begin_run(project, LENIENT)
    pack = results.columns.pack
    monkeypatch.setattr(results.columns, "pack", lambda *given: cancel_run(run, None) and pack(*given))
    with pytest.raises(RunStoppedError):
        carry_out(run, workers=1)
    assert (status_of(run), stored_rows()) == (Run.Status.CANCELLED, 0)


def test_a_finished_run_cannot_be_cancelled(run):
    assert not cancel_run(run, None)
    assert status_of(run) == Run.Status.PUBLISHED


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (OSError(errno.ENOSPC, "full"), DISK_FULL),
        (MemoryError(), INTERRUPTED),
        (ValueError("secret"), UNEXPECTED),
    ],
)
def test_a_failure_at_the_last_step_names_its_cause_and_leaves_no_rows(project, corpora, error, cause):
    def fail(**signal):
        raise error

    run_became_current.connect(fail)
    try:
        with pytest.raises(type(error)):
            run_again(project)
    finally:
        run_became_current.disconnect(fail)
    run = Run.objects.get()
    assert (run.status, Message(*run.failure), stored_rows()) == (Run.Status.FAILED, cause, 0)
    assert run_again(project).is_published


def test_a_silent_run_fails_and_a_lively_one_does_not(project, corpora):
    run = begin_run(project, LENIENT)
    fail_stale_runs()
    assert status_of(run) == Run.Status.RUNNING
    Run.objects.update(heartbeat_at=LONG_AGO)
    fail_stale_runs()
    assert Message(*Run.objects.get(status=Run.Status.FAILED).failure) == INTERRUPTED


def test_a_run_given_up_for_dead_cannot_publish_after_all(project, corpora):
    run = begin_run(project, LENIENT)
    Run.objects.update(heartbeat_at=LONG_AGO)
    fail_stale_runs()
    with pytest.raises(RunStoppedError):
        carry_out(run, workers=1)
    assert (status_of(run), stored_rows()) == (Run.Status.FAILED, 0)


def test_a_waiting_run_fails_only_once_its_task_is_lost(project, corpora):
    run = queue_run(project, LENIENT, None)
    Run.objects.update(heartbeat_at=LONG_AGO)
    fail_stale_runs()
    DBTaskResult.objects.get().claim("worker")
    fail_stale_runs()
    assert status_of(run) == Run.Status.QUEUED
    DBTaskResult.objects.update(started_at=LONG_AGO)
    fail_stale_runs()
    assert status_of(run) == Run.Status.FAILED


def test_the_heart_beats_through_a_long_silent_step(transactional_db, project, corpora, monkeypatch):
    monkeypatch.setattr(heartbeat, "BEAT_SECONDS", 0.01)
    run = begin_run(project, LENIENT)
    Run.objects.update(heartbeat_at=LONG_AGO)
    deadline = time.monotonic() + 20
    with heartbeat.heartbeat(run):
        while Run.objects.get().heartbeat_at == LONG_AGO and time.monotonic() < deadline:
            time.sleep(0.01)
    fail_stale_runs()
    assert status_of(run) == Run.Status.RUNNING
