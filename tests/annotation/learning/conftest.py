from itertools import product

import pytest
from django.db.models import F

from annotation.rounds import withdraw_round
from tests.support.ranked import publish_ranking

HEADS = ["φόρος", "δάνειο", "νησί", "θέατρο", "τόκος", "χωριό"]
ADJECTIVES = [
    f"{a}{b}ικός" for a, b in product(["μα", "λε", "κι", "πο", "ρυ"], ["ντ", "στ", "γκ", "μπ", "φθ", "χν"])
]


@pytest.fixture
def ranked(project, panel):
    """180 terms, half of them with an economic head, evenly mixed, and none in an open round."""
    run = publish_ranking(project, [f"{head} {adjective}" for adjective in ADJECTIVES for head in HEADS])
    run.candidates.update(lemmas=F("text"))
    withdraw_round(project.rounds.get(), None)
    return run
