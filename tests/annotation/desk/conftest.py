import pytest

from annotation.queue import next_term_ids
from tests.support.ranked import numbered, publish_ranking


@pytest.fixture
def seat(panel):
    return panel[0]


@pytest.fixture
def queue(project, seat):
    """The ids of 40 terms, in the order that the first economist meets them."""
    publish_ranking(project, numbered(1, 40))
    return next_term_ids(seat, 40)
