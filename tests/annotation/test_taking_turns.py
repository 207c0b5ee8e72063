from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from uuid import uuid4

from django.db import connection

from annotation.delivery import deliver
from annotation.membership import add_panelist, retire
from annotation.models import Outcome
from annotation.outcomes import refresh_outcomes
from annotation.queue import next_term_ids
from annotation.rounds import set_top
from annotation.views.desk import terms as desk
from tests.support.cast import client_of, label
from tests.support.desk import DESK
from tests.support.ranked import numbered, publish_ranking

TURNS = 8


def test_labels_and_changes_to_the_panel_at_once_fail_nobody(transactional_db, project, panel):
    publish_ranking(project, numbered(1, 300))
    set_top(project.runs.get(), 300, 2, None)
    together = Barrier(2, timeout=30)

    def labelling(turn):
        terms = next_term_ids(panel[0], 10)
        deliver(panel[0], [{"uuid": uuid4(), "term": term, "age": 0, "choice": 1} for term in terms], None)

    def inviting(turn):
        retire(add_panelist(project, f"guest {turn}", None), None)

    def repeat(work):
        try:
            for turn in range(TURNS):
                together.wait()
                work(turn)
        finally:
            connection.close()

    with ThreadPoolExecutor() as threads:
        list(threads.map(repeat, [inviting, labelling]))
    stored = set(Outcome.objects.values_list())
    refresh_outcomes(project.pk, list(project.terms.values_list("pk", flat=True)))
    assert len(stored) == TURNS * 10
    assert set(Outcome.objects.values_list()) == stored


def test_the_desks_queue_and_its_count_are_of_one_moment(transactional_db, project, panel, monkeypatch):
    publish_ranking(project, numbered(1, 5))

    def save_a_label(term_id):
        label(panel[0], project.terms.get(pk=term_id), 1)
        connection.close()

    def interrupted(seat, count):
        order = next_term_ids(seat, count)
        with ThreadPoolExecutor() as threads:
            threads.submit(save_a_label, order[0]).result()
        return order

    monkeypatch.setattr(desk, "next_term_ids", interrupted)
    shown = client_of(panel[0].user).get(DESK).context
    assert len(shown["order"]) == shown["progress"].left == 5
