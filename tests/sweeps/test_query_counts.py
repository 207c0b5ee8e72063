import re
from collections import Counter

from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.membership import add_panelist
from annotation.models import Round
from annotation.rounds import start_round
from extraction.documents import add_texts
from extraction.models import Project
from tests.support.cast import client_of
from tests.support.runs import DOMAIN, run_again, texts
from tests.sweeps.addresses import addresses, visit
from tests.sweeps.study import judge, release

# More data may take a page down another branch, but only a query for each row grows this much.
GROWTH = 3
VALUES = r"'[^']*'|[\d\s(),]"


def query_counts(study):
    """How often each page makes each query, whatever its values."""
    counts = Counter()
    for seat in (study.lead, study.colleagues[0]):
        client = client_of(seat.user)
        for _, address in addresses(study, seat):
            # The first visit may fill a cache, or record what was shown.
            client.get(address)
            with CaptureQueriesContext(connection) as queries:
                visit(client, address)
            counts.update((seat.pk, address, re.sub(VALUES, "", each["sql"])) for each in queries)
    return counts


def grow(study):
    """More of everything: texts, terms, runs, rounds, people, judgements, releases and projects."""
    project = study.project
    for number in range(GROWTH):
        copies = {f"{number} {name}": [*own, f"Σελίδα {number}."] for name, own in DOMAIN.items()}
        add_texts(project, "domain", texts(copies))
        run_again(project)
        study.colleagues.append(add_panelist(project, f"colleague {number}", None))
        add_panelist(Project.objects.create(slug=f"other-{number}", name="Other"), f"outsider {number}", None)
        start_round(project, Round.Kind.ADDED, [term.pk for term in study.terms[number::GROWTH]])
        release(study)
    judge(study, study.terms)


def test_no_page_takes_more_queries_as_a_study_grows(study):
    before = query_counts(study)
    grow(study)
    assert [query for query, more in (query_counts(study) - before).items() if more >= GROWTH] == []
