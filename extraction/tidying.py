"""Removes what failed, cancelled and deleted runs left, in short commits that can stop at any point."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from more_itertools import chunked

from extraction.documents import purge_removed
from extraction.kept_terms import unused_terms
from extraction.models import Project, Run
from extraction.store import BATCH, delete_rows, short_transaction
from extraction.turns import take_turn


def tidy(project: Project, own_run: Run | None = None) -> None:
    """`own_run` is one that the caller is about to carry out."""
    ended = list(project.runs.filter(needs_tidying=True).exclude(status__in=Run.ACTIVE))
    if not ended:
        return
    for run in ended:
        for rows in _batches(run):
            with short_transaction():
                delete_rows(rows)
    if not _delete_unused_terms(project, own_run):
        return
    for run in ended:
        runs = Run.objects.filter(pk=run.pk)
        runs.filter(status=Run.Status.DELETED).delete()
        runs.exclude(status=Run.Status.DELETED).update(needs_tidying=False)
    purge_removed(project)


def _batches(run: Run) -> Iterator[QuerySet[Any]]:
    sizes: list[tuple[QuerySet[Any], int]] = [
        (run.candidates.all(), BATCH),
        (run.sources.all(), BATCH),
        (run.occurrence_blocks.all(), 200),
        (run.rankings.all(), 1),
        (run.packed_columns.all(), 1),
    ]
    for rows, size in sizes:
        while rows.exists():
            yield rows[:size]


def _delete_unused_terms(project: Project, own_run: Run | None) -> bool:
    """Gives way to a running run, which may be about to use them; the next run tries again."""
    others = project.runs.running().exclude(pk=own_run.pk if own_run else 0)
    ids = sorted(unused_terms().filter(project=project).values_list("pk", flat=True))
    for part in chunked(ids, BATCH // 2):
        with short_transaction():
            take_turn(project.pk)
            if others.exists():
                return False
            delete_rows(unused_terms().filter(pk__in=part))
    return True
