"""An economist who knows which of the made-up terms are economic."""

from annotation.labels import record_labels
from annotation.models import Label
from annotation.queue import next_term_ids
from extraction.models import Term


def is_economic(text):
    return text.split()[0] in ("φόρος", "δάνειο", "τόκος")


def head_of(seat, count):
    term_ids = next_term_ids(seat, count)
    terms = Term.objects.in_bulk(term_ids)
    return [terms[term_id] for term_id in term_ids]


def work(seat, count):
    terms = head_of(seat, count)
    labels = [Label(panelist=seat, term=term, choice=1 if is_economic(term.text) else 4) for term in terms]
    record_labels(seat.project_id, labels)
    return terms
