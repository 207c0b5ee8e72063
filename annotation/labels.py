"""The one way in for labels."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from operator import attrgetter, itemgetter
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import Exists, OuterRef
from more_itertools import map_reduce

from annotation.assignments import follow_variants
from annotation.models import Assignment, Choice, Label, Vote
from annotation.outcomes import batches, refresh_outcomes
from extraction.store import insert_rows
from extraction.turns import take_turn

PLAIN_COLUMNS = ("panelist_id", "term_id", "choice", "is_unsure", "is_revision", "source")
TIME_COLUMNS = ("made_at", "received_at", "file_saved_at")
PLAIN_VALUES, TIMES = attrgetter(*PLAIN_COLUMNS), attrgetter(*TIME_COLUMNS)


class VoteState(NamedTuple):
    """The columns of a Vote that its labels and its term decide."""

    value: int | None = None
    independent_value: int | None = None
    is_skipped: bool = False
    is_unsure: bool = False
    made_at: str | None = None
    folded: str = ""


@transaction.atomic(savepoint=False)
def record_labels(project_id: int, labels: Sequence[Label]) -> None:
    """Append unsaved labels, all or none, and bring votes and outcomes up to date.

    A label whose uuid is already stored is passed over. The caller has checked that each
    panellist and term belongs to the project.
    """
    by_term: defaultdict[int, list[Label]] = defaultdict(list)
    for label in labels:
        by_term[label.term_id].append(label)
    take_turn(project_id)
    for term_ids in batches(sorted(by_term)):
        batch = [label for term_id in term_ids for label in by_term[term_id]]
        _append(batch, term_ids)
        _refresh_votes({label.panelist_id for label in batch}, term_ids)
        _note_revisions({label.term_id for label in batch if label.is_revision})
    refresh_outcomes(project_id, by_term)
    follow_variants(project_id, by_term)


def _append(labels: list[Label], term_ids: list[int]) -> None:
    informed = Vote.objects.filter(term_id__in=term_ids, shown_others_at__isnull=False)
    shown_at = {(vote.panelist_id, vote.term_id): vote.shown_others_at for vote in informed}
    for label in labels:
        if shown := shown_at.get((label.panelist_id, label.term_id)):
            # A file can't prove that it was filled in before the others' votes were seen.
            label.is_revision = label.made_at >= shown or label.source == Label.Source.IMPORT
    stored_time = cache(connection.ops.adapt_datetimefield_value)
    rows = [(label.uuid.hex, *PLAIN_VALUES(label), *map(stored_time, TIMES(label))) for label in labels]
    insert_rows(Label, ["uuid", *PLAIN_COLUMNS, *TIME_COLUMNS], rows, on_conflict="DO NOTHING")


def _refresh_votes(panelist_ids: set[int], term_ids: list[int]) -> None:
    """Replay their labels on these terms in the order made, so that a late arrival displaces none."""
    votes: dict[tuple[int, int], VoteState] = {}
    stored_time = cache(connection.ops.adapt_datetimefield_value)
    labels = Label.objects.filter(term_id__in=term_ids).order_by("made_at", "pk")
    for panelist_id, term_id, choice, is_unsure, is_revision, made_at, folded in labels.values_list(
        "panelist", "term", "choice", "is_unsure", "is_revision", "made_at", "term__folded"
    ):
        earlier, is_skipped = votes.get((panelist_id, term_id), VoteState()), choice == Choice.SKIPPED
        # A skip in a second tab must not erase a judgement.
        if panelist_id not in panelist_ids or (is_skipped and earlier.value is not None):
            continue
        value = None if is_skipped or choice == Choice.WITHDRAWN else choice
        independent = earlier.independent_value if is_revision else value
        votes[panelist_id, term_id] = VoteState(
            value, independent, is_skipped, is_unsure, stored_time(made_at), folded
        )
    changes = ", ".join(f"{name} = EXCLUDED.{name}" for name in VoteState._fields)
    conflict = f"(panelist_id, term_id) DO UPDATE SET {changes}"
    rows = [seat + state for seat, state in votes.items()]
    insert_rows(Vote, ["panelist_id", "term_id", *VoteState._fields], rows, on_conflict=conflict)
    _mark_assignments(votes)


def _mark_assignments(votes: dict[tuple[int, int], VoteState]) -> None:
    alike = map_reduce(votes, lambda seat: (seat[0], votes[seat].value is not None), itemgetter(1))
    for (panelist_id, is_labelled), term_ids in alike.items():
        Assignment.objects.filter(panelist=panelist_id, term__in=term_ids).update(is_labelled=is_labelled)


def _note_revisions(term_ids: set[int]) -> None:
    """An imported revision shows that its author has seen the others' votes, so later labels revise too."""
    if not term_ids:
        return
    revisions = Label.objects.filter(panelist=OuterRef("panelist"), term=OuterRef("term"), is_revision=True)
    unnoted = Vote.objects.filter(Exists(revisions), term_id__in=term_ids, shown_others_at=None)
    unnoted.update(shown_others_at=revisions.order_by("made_at").values("made_at")[:1])
