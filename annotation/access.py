"""Who may see what. Blindness lives here and nowhere else.

Admins see everything. An economist sees only the projects whose panel they sit on and, of other
people's judgements and of scores, only those on terms that they have labelled themselves.
"""

from collections.abc import Collection
from typing import Any, TypeVar

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, Model, OuterRef, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django_htmx.middleware import HtmxDetails

from annotation.models import Panelist, SetAside, Vote
from extraction.models import Project, Term

Row = TypeVar("Row", bound=Model)


class Request(HttpRequest):
    """A request that the middleware has found to come from a signed-in user."""

    user: User
    htmx: HtmxDetails


def is_admin(user: User) -> bool:
    return user.is_superuser


def require_admin(request: Request) -> None:
    if not is_admin(request.user):
        raise PermissionDenied


def seats_of(user: User) -> QuerySet[Panelist]:
    return Panelist.objects.filter(user=user).active().select_related("project", "user")


def visible_projects(user: User) -> QuerySet[Project]:
    if is_admin(user):
        return Project.objects.all()
    return Project.objects.filter(pk__in=seats_of(user).values("project"))


def member_project(request: Request, slug: str) -> Project:
    """The project, for an admin or its panel. Anyone else can't tell that it exists."""
    return get_object_or_404(visible_projects(request.user), slug=slug)


def admin_project(request: Request, slug: str) -> Project:
    project = member_project(request, slug)
    require_admin(request)
    return project


def own_seat(request: Request, slug: str) -> Panelist:
    return get_object_or_404(seats_of(request.user), project__slug=slug)


def own_term(seat: Panelist, term_id: int) -> Term:
    """A term that this panellist has been given or has judged, and whose texts they may therefore read."""
    term = get_object_or_404(seat.project.terms, pk=term_id)
    if not any(rows.filter(term=term).exists() for rows in _ties(seat)):
        raise Http404
    return term


def own_terms(seat: Panelist) -> QuerySet[Term]:
    """Every `own_term`: those that this panellist's uploads may name."""
    first, *rest = (rows.values("term") for rows in _ties(seat))
    return Term.objects.filter(pk__in=first.union(*rest))


def _ties(seat: Panelist) -> list[QuerySet[Any]]:
    # An open tab or a workbook may still hold a term that a learned round has since set aside.
    return [seat.assignments.all(), seat.votes.all(), SetAside.objects.filter(round__project=seat.project_id)]


def open_terms(user: User, project: Project) -> QuerySet[Term]:
    """The terms whose scores, votes, comments and decisions this user may be shown."""
    return only_open(Term.objects.filter(project=project), user, project, term="pk")


def only_open(rows: QuerySet[Row], user: User, project: Project, term: str = "term") -> QuerySet[Row]:
    """Those of a project's rows that are about `open_terms`."""
    if is_admin(user):
        return rows
    seat = seats_of(user).filter(project=project).first()
    return rows.filter(Exists(Vote.objects.filter(panelist=seat, term=OuterRef(term)).cast()))


def note_shown_others(user: User, term_ids: Collection[int]) -> None:
    """Call this whenever a user is shown others' judgements: their later labels are revisions."""
    own = Vote.objects.filter(panelist__user=user, term_id__in=term_ids, shown_others_at=None)
    own.cast().update(shown_others_at=timezone.now())


def note_shown_before_labelling(seat: Panelist, term_ids: Collection[int]) -> None:
    """An admin on the panel has read the votes on terms that they haven't labelled: even a first label on
    one of them is now a revision."""
    now = timezone.now()
    Vote.objects.bulk_create(
        [Vote(panelist=seat, term_id=term_id, made_at=now, shown_others_at=now) for term_id in term_ids],
        ignore_conflicts=True,
    )
    seat.votes.filter(term__in=term_ids, shown_others_at=None).update(shown_others_at=now)
