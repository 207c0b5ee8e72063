"""The queue of disagreements, and the other lists from which a discussion starts."""

from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db import models
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _

from annotation.access import only_open
from annotation.core.settling import FINAL, Basis
from annotation.models import Comment, Outcome, Vote
from extraction.core.folding import fold
from extraction.models import Project, Term

# As many as a laptop shows at once, because each of them counts as seen.
PAGE_SIZE = 14
MOST_COUNTED = 1000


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
    # From this page to the end of the list.
    terms_left: int
    has_uncounted: bool
    previous: Cursor | None
    next: Cursor | None


def shelved(user: User, project: Project, shelf: str) -> QuerySet[Any]:
    if shelf == Shelf.UNSURE:
        return _marked(user, project, Vote.objects.filter(panelist__in=project.panel.all(), is_unsure=True))
    if shelf == Shelf.COMMENTED:
        return _marked(
            user, project, Comment.objects.filter(Exists(project.terms.filter(pk=OuterRef("term"))))
        )
    # A bare boolean column would keep SQLite from using the index.
    conditions: dict[str, Q] = {
        Shelf.OPEN: Q(is_disputed=Value(True)),
        Shelf.DECIDED: Q(basis=Basis.DECISION),
        Shelf.SETTLED: Q(is_disputed=Value(False), basis__in=FINAL),
    }
    return _visible(user, project, project.outcomes.filter(conditions[shelf])).annotate(width=F("spread"))


def found(user: User, project: Project, query: str) -> QuerySet[Any]:
    matches = project.outcomes.filter(term__folded__contains=fold(query))
    return _visible(user, project, matches).annotate(width=F("spread"))


def _marked(user: User, project: Project, marks: QuerySet[Any]) -> QuerySet[Any]:
    """A term may have a comment and no label, and so no outcome."""
    terms = Term.objects.filter(pk__in=marks.values("term"))
    rows = terms.annotate(width=Coalesce("outcome__spread", 0), term_id=F("pk"))
    return _visible(user, project, rows)


def _visible(user: User, project: Project, rows: QuerySet[Any]) -> QuerySet[Any]:
    # A variant's votes count for its main term, so it stays until that term is settled or listed itself.
    stands_in = Outcome.objects.filter(Q(basis__in=FINAL) | Q(is_disputed=True), term=OuterRef("merged_into"))
    # The few unlisted terms have indexes of their own, which spares a look at every judged term.
    merged = Term.objects.filter(
        Exists(stands_in) | Q(merged_into__is_stopped=True), merged_into__isnull=False
    )
    stopped = project.terms.filter(is_stopped=True)
    return only_open(rows.exclude(pk__in=merged).exclude(pk__in=stopped), user, project, term="pk")


def page_of(rows: QuerySet[Any], after: Cursor | None, before: Cursor | None) -> Page:
    """Widest first. A cursor past either end gives the first page."""
    rows = rows.values_list("width", "term_id")
    if before:
        earlier = _before(rows, before).order_by("width", "-term_id")[PAGE_SIZE : PAGE_SIZE + 1]
        after = next((Cursor(*row) for row in earlier), None)
    onward = (_after(rows, after) if after else rows).order_by("-width", "term_id")
    places = [Cursor(*row) for row in onward[: MOST_COUNTED + 1]]
    if after and not places:
        return page_of(rows, None, None)
    shown = places[:PAGE_SIZE]
    return Page(
        [place.term_id for place in shown],
        min(len(places), MOST_COUNTED),
        len(places) > MOST_COUNTED,
        shown[0] if after and _before(rows, shown[0]).exists() else None,
        shown[-1] if len(places) > PAGE_SIZE else None,
    )


def _after(rows: QuerySet[Any], place: Cursor) -> QuerySet[Any]:
    return rows.filter(Q(width__lt=place.width) | Q(term_id__gt=place.term_id), width__lte=place.width)


def _before(rows: QuerySet[Any], place: Cursor) -> QuerySet[Any]:
    return rows.filter(Q(width__gt=place.width) | Q(term_id__lt=place.term_id), width__gte=place.width)
