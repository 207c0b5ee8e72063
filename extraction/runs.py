"""A run's life: start, claim, carry out, cancel, fail and delete. The command and the task share it."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from extraction.audit import audit
from extraction.core.messages import InputError, Message, gettext_noop
from extraction.core.pool import Pool
from extraction.core.result import Parameters, Result
from extraction.core.texts import Text
from extraction.disk import DISK_FULL, is_disk_full
from extraction.documents import documents_of
from extraction.heartbeat import STALE_AFTER, Listener, Progress, RunStoppedError, heartbeat
from extraction.kept_terms import keep_examples
from extraction.models import Corpus, Project, Run
from extraction.pages import stored_texts
from extraction.publishing import go_back_to, publish, record_sources
from extraction.tasks import carry_out_run, tidy_runs
from extraction.tidying import tidy
from extraction.turns import take_turn

NO_TEXTS = gettext_noop("This project has no economic texts yet. Add some, and then start a run.")
INTERRUPTED = gettext_noop(
    "The run was interrupted, perhaps by a restart or for lack of memory. Try it again."
)
UNEXPECTED = gettext_noop("Something unexpected went wrong; the server's log has the details. Try it again.")


class RunUnderWayError(InputError):
    """A project has one active run at a time."""

    def __init__(self, run: Run) -> None:
        super().__init__(gettext_noop("Run %(number)d is already under way.", number=run.number))
        self.run = run


class StoredCorpus(Sequence[Text]):
    """Documents that are loaded as they are asked for."""

    def __init__(self, ids: list[int]) -> None:
        self.ids = ids

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[Text]:
        return stored_texts(self.ids)

    def __getitem__(self, index: Any) -> Any:
        return next(stored_texts([self.ids[index]]))


@transaction.atomic
def queue_run(project: Project, parameters: Parameters, actor: User | None) -> Run:
    """Leave a run for the background worker."""
    run = _create(project, parameters, actor)
    carry_out_run.enqueue(run.pk)
    return run


@transaction.atomic
def begin_run(project: Project, parameters: Parameters, actor: User | None = None) -> Run:
    """A run that is already claimed, for the caller to carry out."""
    run = _create(project, parameters, actor)
    claim(run)
    return run


def _create(project: Project, parameters: Parameters, actor: User | None) -> Run:
    take_turn(project.pk)
    if active := project.runs.active().first():
        raise RunUnderWayError(active)
    if not documents_of(project, Corpus.Role.DOMAIN).exists():
        raise InputError(NO_TEXTS)
    projects = Project.objects.filter(pk=project.pk)
    number = (
        max(projects.aggregate(given=Max("last_run_number"), kept=Max("runs__number", default=0)).values())
        + 1
    )
    projects.update(last_run_number=number)
    audit(project, actor, gettext_noop("Started run %(number)d.", number=number))
    return project.runs.create(number=number, parameters=asdict(parameters), started_by=actor)


@transaction.atomic
def claim(run: Run) -> bool:
    take_turn(run.project.pk)
    now = timezone.now()
    waiting = Run.objects.filter(pk=run.pk, status=Run.Status.QUEUED)
    return bool(waiting.update(status=Run.Status.RUNNING, started_at=now, heartbeat_at=now))


def carry_out(
    run: Run,
    *,
    workers: Pool | int | None = None,
    scheduler: str | None = None,
    listener: Listener | None = None,
) -> Result:
    """Extract and publish a claimed run. Whatever stops it is recorded, tidied up after, and raised."""
    try:
        with heartbeat(run):
            return _extract_and_publish(run, Progress(run, listener), workers, scheduler)
    except BaseException as error:
        if isinstance(error, KeyboardInterrupt):
            cancel_run(run, run.started_by)
        else:
            _fail(run, _cause(error))
        tidy(run.project)
        raise


def _extract_and_publish(
    run: Run, progress: Progress, workers: Pool | int | None, scheduler: str | None
) -> Result:
    # The web server imports this module, and has no use for the pipeline.
    from extraction.core.pipeline import extract

    progress.report(Run.Stage.PREPARING, 0)
    tidy(run.project, own_run=run)
    domain, reference = (
        list(documents_of(run.project, role).values_list("pk", flat=True))
        for role in (Corpus.Role.DOMAIN, Corpus.Role.REFERENCE)
    )
    record_sources(run, domain, reference)
    result = extract(
        StoredCorpus(domain),
        StoredCorpus(reference),
        run.settings,
        cache=settings.CACHE_FOLDER,
        workers=workers,
        scheduler=scheduler,
        progress=progress.report,
    )
    with transaction.atomic():
        # From here on it counts on the keys that are free, so nobody may add a term until it ends.
        take_turn(run.project.pk)
        progress.storing(0)
    publish(run, result, progress)
    return result


def _cause(error: BaseException) -> Message:
    if isinstance(error, InputError):
        return error.message
    if is_disk_full(error):
        return DISK_FULL
    return INTERRUPTED if isinstance(error, MemoryError | SystemExit | RunStoppedError) else UNEXPECTED


@transaction.atomic
def _fail(run: Run, cause: Message, **unchanged: object) -> None:
    if Run.objects.filter(pk=run.pk, **unchanged).active().update(status=Run.Status.FAILED, failure=cause):
        audit(run.project, None, gettext_noop("Run %(number)d failed.", number=run.number))


def fail_stale_runs() -> None:
    """Mark as failed the runs whose process has died. It only reads, unless it finds one."""
    cutoff = timezone.now() - STALE_AFTER
    for run in Run.objects.active().filter(heartbeat_at__lt=cutoff):
        # A waiting run has no heartbeat: it is alive until a worker has taken its task and gone quiet.
        tasks = DBTaskResult.objects.filter(task_path=carry_out_run.module_path, args_kwargs__args=[run.pk])
        if run.status == Run.Status.RUNNING or not tasks.exclude(started_at__lt=cutoff).exists():
            _fail(run, INTERRUPTED, heartbeat_at=run.heartbeat_at)
            tidy_runs.enqueue(run.project_id)


@transaction.atomic
def cancel_run(run: Run, actor: User | None) -> bool:
    """False if it had already ended. Its process stops at its next report of progress."""
    if not Run.objects.filter(pk=run.pk).active().update(status=Run.Status.CANCELLED):
        return False
    audit(run.project, actor, gettext_noop("Cancelled run %(number)d.", number=run.number))
    tidy_runs.enqueue(run.project_id)
    return True


def delete_run(run: Run, actor: User | None) -> None:
    """Labels stay, and a term that only this run found keeps an example. The worker frees the space."""
    project = run.project
    if run.is_published:
        successor = project.runs.published().exclude(pk=run.pk).order_by("-chosen_at", "-number").first()
        if successor and run == project.current_run:
            go_back_to(successor, actor)
        keep_examples(project, successor)
    with transaction.atomic():
        runs = Run.objects.filter(pk=run.pk).exclude(status__in=[*Run.ACTIVE, Run.Status.DELETED])
        if not runs.update(status=Run.Status.DELETED, needs_tidying=True):
            raise InputError(gettext_noop("Only a run that has ended can be deleted. Cancel it first."))
        audit(project, actor, gettext_noop("Deleted run %(number)d.", number=run.number))
        tidy_runs.enqueue(project.pk)
