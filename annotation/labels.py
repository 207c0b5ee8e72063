"""The one way in for labels."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction

from annotation.models import Choice, Label, Vote
from annotation.outcomes import batches, lock_terms, refresh_outcomes


@transaction.atomic
def record_labels(project_id: int, labels: Sequence[Label]) -> None:
    """Append unsaved labels, all or none, and bring votes and outcomes up to date.

    A label whose uuid is already stored is passed over. The caller has checked that each
    panellist and term belongs to the project.
    """
    by_term: defaultdict[int, list[Label]] = defaultdict(list)
    for label in labels:
        by_term[label.term_id].append(label)
    for term_ids in batches(sorted(by_term)):
        lock_terms(term_ids)
        _append([label for term_id in term_ids for label in by_term[term_id]], term_ids)
        refresh_votes(term_ids)
    refresh_outcomes(project_id, by_term)


def _append(labels: list[Label], term_ids: list[int]) -> None:
    informed = Vote.objects.filter(term_id__in=term_ids, shown_others_at__isnull=False)
    shown_at = {(vote.panelist_id, vote.term_id): vote.shown_others_at for vote in informed}
    for label in labels:
        if shown := shown_at.get((label.panelist_id, label.term_id)):
            # A file can't prove that it was filled in before the others' votes were seen.
            label.is_revision = label.made_at >= shown or label.source == Label.Source.IMPORT
    Label.objects.bulk_create(labels, ignore_conflicts=True)


def refresh_votes(term_ids: list[int]) -> None:
    """Replay these terms' labels in the order they were made, so that a late arrival displaces none."""
    votes: dict[tuple[int, int], Vote] = {}
    for label in Label.objects.filter(term_id__in=term_ids).order_by("made_at", "pk"):
        seat = (label.panelist_id, label.term_id)
        if seat not in votes:
            votes[seat] = Vote(panelist_id=label.panelist_id, term_id=label.term_id)
        _apply(label, votes[seat])
    Vote.objects.bulk_create(
        votes.values(),
        update_conflicts=True,
        unique_fields=["panelist", "term"],
        update_fields=["value", "independent_value", "is_skipped", "is_unsure", "made_at"],
    )


def _apply(label: Label, vote: Vote) -> None:
    if label.choice == Choice.SKIPPED and vote.value is not None:
        return  # A skip in a second tab must not erase a judgement.
    vote.value = None if label.choice in (Choice.SKIPPED, Choice.WITHDRAWN) else label.choice
    vote.is_skipped = label.choice == Choice.SKIPPED
    vote.is_unsure = label.is_unsure
    vote.made_at = label.made_at
    if not label.is_revision:
        vote.independent_value = vote.value
