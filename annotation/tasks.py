"""What the background worker does for curation and learning."""

from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django_tasks import TaskResultStatus, task
from django_tasks_db.models import DBTaskResult

from annotation.curation.suggestions import search_for_variants
from annotation.learning import due_for_reranking, rerank
from annotation.models import VariantSearch
from extraction.models import Project, Run

RETRY_AFTER = timedelta(minutes=5)


# An admin who has just started a run is waiting for it.
@task(priority=-10)
def rerank_learned_rounds() -> None:
    for learning in list(due_for_reranking()):
        rerank(learning)


@task(priority=-20)
def search_runs_for_variants() -> None:
    for run in _unsearched_runs():
        search_for_variants(run)


def enqueue_due_work() -> None:
    """The server calls this every few seconds, so that saving a label has nothing more to do."""
    if any(due_for_reranking()):
        _enqueue_once(rerank_learned_rounds)
    if _unsearched_runs():
        _enqueue_once(search_runs_for_variants)


def _unsearched_runs() -> list[Run]:
    searched = set(VariantSearch.objects.values_list("run", flat=True))
    current = (project.current_run for project in Project.objects.all())
    return [run for run in current if run and run.pk not in searched]


def _enqueue_once(work: Any) -> None:
    earlier = DBTaskResult.objects.filter(task_path=work.module_path)
    just_failed = Q(status=TaskResultStatus.FAILED, finished_at__gt=timezone.now() - RETRY_AFTER)
    if not earlier.filter(Q(status=TaskResultStatus.READY) | just_failed).exists():
        earlier.finished().delete()
        work.enqueue()
