"""The terms that panellists have flagged as not well formed."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils import timezone

from annotation.core.settling import MALFORMED
from annotation.models import FlagReview, Label, Vote
from extraction.audit import audit
from extraction.core.messages import gettext_noop
from extraction.models import Project, Term


def open_flags(project: Project) -> QuerySet[Vote]:
    """The flags that no admin has dealt with, by correcting, stopping, merging or keeping their term."""
    # A label made offline may arrive after the review, which has then not seen it.
    arrived = Label.objects.filter(
        term=OuterRef("term"), choice=MALFORMED, received_at__gt=OuterRef("reviewed_at")
    )
    reviewed = FlagReview.objects.exclude(Exists(arrived))
    # The few unlisted terms have indexes of their own, which spares a look at every flagged term.
    merged = Term.objects.filter(merged_into__isnull=False)
    flags = Vote.objects.filter(panelist__in=project.panel.all(), value=MALFORMED)
    listed = flags.exclude(term__in=merged).exclude(term__in=project.terms.filter(is_stopped=True))
    return listed.exclude(term__in=reviewed.values("term"))


def flagged_ids(project: Project) -> QuerySet:
    """The most flagged first."""
    counted = open_flags(project).values("term").annotate(flags=Count("term"))
    return counted.order_by("-flags", "term").values_list("term", flat=True)


@transaction.atomic
def keep(terms: Sequence[Term], actor: User) -> None:
    """The flags stay as votes, but no longer ask for attention."""
    for term in terms:
        note_review(term)
        message = gettext_noop("Kept “%(term)s”, which was flagged as not well formed.", term=term.text)
        audit(term.project, actor, message)


def note_review(term: Term) -> None:
    FlagReview.objects.update_or_create(term=term, defaults={"reviewed_at": timezone.now()})
