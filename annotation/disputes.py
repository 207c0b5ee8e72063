"""The queue of disagreements, and the other lists from which a discussion starts."""

from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db import models
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _

from annotation.access import open_terms
from annotation.core.settling import FINAL, Basis
from annotation.models import Comment, Vote
from extraction.core.folding import fold
from extraction.models import Project

# As many as a laptop shows at once, because each of them counts as seen.
PAGE_SIZE = 14


class Shelf(models.TextChoices):
    OPEN = "open", _("To settle")
    UNSURE = "unsure", _("Unsure")
    COMMENTED = "commented", _("Commented")
    DECIDED = "decided", _("Decided")
    SETTLED = "settled", _("Settled")


class Cursor(NamedTuple):
    """A place in a list. Page numbers would skip terms, since settling them shortens the list."""

    width: int
    term_id: int

    @property
    def text(self) -> str:
        return f"{self.width}-{self.term_id}"


class Page(NamedTuple):
    term_ids: list[int]
    total: int
    previous: Cursor | None
    next: Cursor | None


def shelved(user: User, project: Project, shelf: str) -> QuerySet[Any]:
    if shelf in (Shelf.UNSURE, Shelf.COMMENTED):
        marks = Vote.objects.filter(is_unsure=True) if shelf == Shelf.UNSURE else Comment.objects.all()
        terms = open_terms(user, project).listed().filter(pk__in=marks.values("term"))
        return terms.annotate(width=Coalesce("outcome__spread", 0), term_id=F("pk"))
    # A bare boolean column would keep SQLite from using the index.
    conditions: dict[str, Q] = {
        Shelf.OPEN: Q(is_disputed=Value(True)),
        Shelf.DECIDED: Q(basis=Basis.DECISION),
        Shelf.SETTLED: Q(is_disputed=Value(False), basis__in=FINAL),
    }
    return _judged(user, project).filter(conditions[shelf])


def found(user: User, project: Project, query: str) -> QuerySet[Any]:
    return _judged(user, project).filter(term__folded__contains=fold(query))


def _judged(user: User, project: Project) -> QuerySet[Any]:
    visible = open_terms(user, project).listed().filter(pk=OuterRef("term"))
    return project.outcomes.filter(Exists(visible)).annotate(width=F("spread"))


def page_of(rows: QuerySet[Any], after: Cursor | None, before: Cursor | None) -> Page:
    """Widest first."""
    rows = rows.values_list("width", "term_id")
    if before:
        nearest_first = _before(rows, before).order_by("width", "-term_id")
        shown = [Cursor(*row) for row in nearest_first[:PAGE_SIZE]][::-1]
    else:
        rest = _after(rows, after) if after else rows
        shown = [Cursor(*row) for row in rest.order_by("-width", "term_id")[:PAGE_SIZE]]
    if not shown:
        return page_of(rows, None, None) if after or before else Page([], 0, None, None)
    return Page(
        [row.term_id for row in shown],
        rows.count(),
        shown[0] if (after or before) and _before(rows, shown[0]).exists() else None,
        shown[-1] if _after(rows, shown[-1]).exists() else None,
    )


def _after(rows: QuerySet[Any], place: Cursor) -> QuerySet[Any]:
    return rows.filter(Q(width__lt=place.width) | Q(term_id__gt=place.term_id), width__lte=place.width)


def _before(rows: QuerySet[Any], place: Cursor) -> QuerySet[Any]:
    return rows.filter(Q(width__gt=place.width) | Q(term_id__lt=place.term_id), width__gte=place.width)
