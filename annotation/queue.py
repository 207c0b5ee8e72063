"""A panellist's work: the terms assigned to them, and which of those still wait for a label."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Literal, NamedTuple

from django.db.models import Count, Exists, OuterRef, QuerySet

from annotation.models import Assignment, Panelist, Vote
from extraction.models import Term


class Progress(NamedTuple):
    labelled: int
    total: int

    @property
    def left(self) -> int:
        return self.total - self.labelled


class Share(NamedTuple):
    panelist: int
    round: int
    is_labelled: bool


def assigned(seat: Panelist) -> QuerySet[Assignment]:
    # The few unlisted terms have indexes of their own, which spares a join with every assigned term.
    merged = Term.objects.filter(merged_into__isnull=False)
    stopped = Term.objects.filter(project=seat.project_id, is_stopped=True)
    return Assignment.objects.filter(panelist=seat).exclude(term__in=merged).exclude(term__in=stopped)


def waiting(seat: Panelist) -> QuerySet[Assignment]:
    """The assignments that have no label yet, skipped ones among them, by position."""
    return assigned(seat).filter(is_labelled=False).order_by("position", "term")


def next_term_ids(seat: Panelist, count: int) -> list[int]:
    """The head of the queue. Skipped terms come last, in the order they were skipped."""
    skipped = Vote.objects.filter(panelist=seat, is_skipped=True)
    fresh = waiting(seat).exclude(term__in=skipped.values("term"))
    term_ids = list(fresh.values_list("term", flat=True)[:count])
    if len(term_ids) < count:
        again = skipped.filter(Exists(assigned(seat).filter(term=OuterRef("term")))).order_by("made_at", "pk")
        term_ids += again.values_list("term", flat=True)[: count - len(term_ids)]
    return term_ids


def progress_of(seat: Panelist) -> Progress:
    return progress_by("panelist", shares_of([seat]))[seat.pk]


def shares_of(seats: Collection[Panelist]) -> Counter[Share]:
    """How many assignments these panellists have of each sort."""
    rows = Assignment.objects.values_list(*Share._fields)
    counted = rows.filter(panelist__in=seats).annotate(Count("pk"))
    merged = Term.objects.filter(merged_into__isnull=False).values("pk")
    stopped = Term.objects.filter(project__in={seat.project_id for seat in seats}, is_stopped=True)
    # Counting them all takes only an index, so the few unlisted terms are looked up apart.
    unlisted = rows.filter(term__in=merged.union(stopped.values("pk")))
    return Counter({Share(*sort): count for *sort, count in counted}) - Counter(map(Share._make, unlisted))


def progress_by(owner: Literal["panelist", "round"], shares: Counter[Share]) -> defaultdict[int, Progress]:
    progress: defaultdict[int, Progress] = defaultdict(lambda: Progress(0, 0))
    for share, count in shares.items():
        labelled, total = progress[getattr(share, owner)]
        progress[getattr(share, owner)] = Progress(labelled + share.is_labelled * count, total + count)
    return progress
