"""Making a run the project's current one: by publishing it, or by going back to it."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from more_itertools import chunked

from extraction.audit import audit
from extraction.core.folding import fold
from extraction.core.messages import InputError, gettext_noop
from extraction.core.result import Result
from extraction.following import plan_succession
from extraction.heartbeat import Progress, update_running
from extraction.kept_terms import keep_examples
from extraction.models import Run, RunDocument, Term
from extraction.results import ResultWriter
from extraction.signals import run_became_current, terms_renamed
from extraction.store import BATCH, insert_rows, short_transaction, update_rows

Spelling = tuple[str, str, int, int]


def record_sources(run: Run, domain_ids: Sequence[int], reference_ids: Sequence[int]) -> None:
    """Occurrences name these documents by their place in the two lists, taken as one."""
    rows = [(run.pk, position, pk) for position, pk in enumerate([*domain_ids, *reference_ids])]
    run.domain_document_count = len(domain_ids)
    for part in chunked(rows, BATCH):
        with short_transaction():
            update_running(run, domain_document_count=run.domain_document_count, needs_tidying=True)
            insert_rows(RunDocument, ["run_id", "position", "document_id"], part)


def publish(run: Run, result: Result, progress: Progress | None = None) -> None:
    """Store a running run's result, and then show it all with one commit."""
    succession = plan_succession(run.project, result)
    had_terms = bool(succession.term_ids)
    ResultWriter(run, result, (progress or Progress(run)).storing).write(succession.term_ids)
    spellings = _prepare(run) if had_terms else []
    with transaction.atomic():
        now = timezone.now()
        update_running(
            run,
            status=Run.Status.PUBLISHED,
            published_at=now,
            chosen_at=now,
            progress=1,
            needs_tidying=False,
            analyser_version=result.analyser_version,
            domain_total=int(result.domain_total),
            reference_total=int(result.reference_total),
            candidate_count=len(result.candidates.key),
            passing_count=int(result.candidates.passes.sum()),
            warnings=result.warnings,
        )
        succession.apply(run.project)
        _take_effect(run, spellings)
        audit(run.project, run.started_by, gettext_noop("Finished run %(number)d.", number=run.number))


def go_back_to(run: Run, actor: User | None) -> None:
    published = Run.objects.filter(pk=run.pk).published()
    spellings = _prepare(run) if published.exists() else []
    with transaction.atomic():
        if not published.update(chosen_at=timezone.now()):
            raise InputError(gettext_noop("Only a finished run can be the current one."))
        _take_effect(run, spellings)
        audit(run.project, actor, gettext_noop("Made run %(number)d the current one.", number=run.number))


def _prepare(run: Run) -> list[Spelling]:
    """The slow reading, done before the write lock is taken. Gives the terms that this run spells anew."""
    keep_examples(run.project, run)
    changed = run.candidates.filter(term__is_corrected=False).exclude(text=F("term__text"))
    rows = sorted(changed.values_list("term_id", "text", "length"))
    return [(text, fold(text), length, term_id) for term_id, text, length in rows]


def _take_effect(run: Run, spellings: list[Spelling]) -> None:
    project = run.project
    run.refresh_from_db()
    run.project, project.current_run = project, run
    run_became_current.send(Run, run=run)
    update_rows(Term, ["text", "folded", "length"], spellings, unless="is_corrected")
    terms_renamed.send(Term, term_ids=[term_id for *_, term_id in spellings])
