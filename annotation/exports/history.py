"""Every label and decision ever made, a row each, for R or pandas."""

from collections.abc import Iterator
from operator import itemgetter
from typing import IO

import numpy as np

from annotation.evaluated import Filters, entries_of
from annotation.exports.columns import HISTORY_COLUMNS, written
from annotation.exports.listing import Listing
from annotation.exports.tabular import write_rows
from annotation.models import Choice, Decision, Label

LABEL_COLUMNS = ("term", "panelist", "choice", "made_at", "received_at", "is_revision", "is_unsure", "source")


def write_history(listing: Listing, target: IO[bytes]) -> None:
    labels = Label.objects.filter(panelist__project=listing.project).order_by("made_at", "pk")
    decisions = Decision.objects.filter(term__project=listing.project).select_related("author").order_by("pk")
    records = [
        *_label_records(listing, list(labels.values_list(*LABEL_COLUMNS))),
        *_decision_records(list(decisions)),
    ]
    about = _term_cells(listing, sorted(set(map(itemgetter(0), records))))
    rows = ((about[pk][0], *cells, *about[pk][1:]) for pk, *cells in records if pk in about)
    write_rows(target, HISTORY_COLUMNS, rows)


def _term_cells(listing: Listing, term_ids: list[int]) -> dict[int, tuple[str, ...]]:
    """With no filter the history is whole: it has stopped terms too, and those only skipped."""
    main_of = {each: main for main, merge in listing.selection.merges.items() for each in merge.variant_ids}
    if listing.filters != Filters():
        is_chosen = np.isin([main_of.get(each, each) for each in term_ids], listing.selection.ids)
        term_ids = [each for each, chosen in zip(term_ids, is_chosen, strict=True) if chosen]
    terms = {each.id: each for each in entries_of(listing.project, [*term_ids, *set(main_of.values())], {})}
    return {
        pk: (
            terms[pk].text,
            terms[pk].status,
            terms[main_of[pk]].text if pk in main_of else "",
            terms[pk].key,
        )
        for pk in term_ids
    }


def _label_records(listing: Listing, labels: list[tuple]) -> Iterator[tuple]:
    panel = {panelist.pk: (str(panelist), int(panelist.is_model)) for panelist in listing.panel}
    # A skip never erases a judgement.
    last = {label[:2]: number for number, label in enumerate(labels) if label[2] != Choice.SKIPPED}
    for number, (term_id, voter, choice, made, received, is_revision, is_unsure, source) in enumerate(labels):
        name, is_model = panel[voter]
        is_current = last.get((term_id, voter)) == number and choice != Choice.WITHDRAWN
        flags = int(is_current), int(is_revision), int(is_unsure), is_model
        yield (
            term_id,
            name,
            written(choice),
            "label",
            made.isoformat(),
            received.isoformat(),
            *flags,
            source,
            "",
        )


def _decision_records(decisions: list[Decision]) -> Iterator[tuple]:
    last = {decision.term_id: decision for decision in decisions}
    for decision in decisions:
        author, made = decision.author.username if decision.author else "", decision.created_at.isoformat()
        flags = int(last[decision.term_id] is decision), 0, 0, 0
        yield (
            decision.term_id,
            author,
            written(decision.value),
            "decision",
            made,
            made,
            *flags,
            "",
            decision.reason,
        )
