import pytest

from annotation.queue import next_term_ids
from annotation.rounds import start_round
from tests.support.ranked import numbered, publish_ranking
from tests.support.runs import term_of


@pytest.fixture
def seat(panel):
    return panel[0]


@pytest.fixture
def queue(project, seat):
    """The ids of 40 terms, in the order that the first economist meets them."""
    publish_ranking(project, numbered(1, 40))
    return next_term_ids(seat, 40)


@pytest.fixture
def debt_first(project, seat, run):
    """Χρέος, which has five uses and a longer term, at the head of the first economist's queue."""
    term = term_of(project, "χρέος")
    start_round(project, "added", [term.pk])
    seat.assignments.filter(term=term).update(position=0)
    return term
