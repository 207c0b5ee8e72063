"""Keeps a page from erasing a label that was given on another device after it was loaded."""

from bisect import insort
from collections import defaultdict
from operator import attrgetter
from uuid import UUID

from annotation.models import Choice, Label, Panelist


def spare_unseen_labels(seat: Panelist, labels: list[Label], expected: dict[UUID, UUID | None]) -> set[UUID]:
    """Gives the uuids of the labels to pass over, and has an undo bring back what its label displaced.

    `expected` holds, for each label that must erase no unseen one, the label that it may erase.
    """
    if not expected:
        return set()
    stored = seat.labels.filter(term__in=[label.term_id for label in labels if label.uuid in expected])
    resent, overtaken = set(stored.values_list("uuid", flat=True)), set()
    history: defaultdict[int, list[Label]] = defaultdict(list)
    for label in stored.deciding():
        history[label.term_id].append(label)
    for label in labels:
        if label.uuid in resent or label.choice == Choice.SKIPPED:
            continue
        acts = history[label.term_id]
        if label.uuid in expected and (last := _standing(acts)):
            if last.uuid != expected[label.uuid]:
                overtaken.add(label.uuid)
                continue
            if displaced := _standing(acts[:-1]):
                label.choice, label.is_unsure = displaced.choice, displaced.is_unsure
        insort(acts, label, key=attrgetter("made_at"))
    return overtaken


def outlast_undos(seat: Panelist, labels: list[Label]) -> None:
    """An undo knew nothing of a label that arrives after it, so that label is dated no earlier."""
    stored = seat.labels.filter(term__in=[label.term_id for label in labels]).deciding()
    latest = {label.term_id: label for label in stored}
    for label in labels:
        last = latest.get(label.term_id)
        if last and last.choice == Choice.WITHDRAWN and last.source == Label.Source.DESK:
            label.made_at = max(label.made_at, last.made_at)


def _standing(acts: list[Label]) -> Label | None:
    return acts[-1] if acts and acts[-1].choice != Choice.WITHDRAWN else None
