import numpy as np
import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from annotation.access import own_terms
from annotation.core.learning_pace import TERMS_HELD
from annotation.curation.stop_list import stop
from annotation.learning import PATIENCE, due_for_reranking, start_learned_round
from annotation.learning_yield import Stretch, yield_of
from annotation.models import Label, Learning, Outcome, Round, SetAside
from annotation.queue import progress_of
from annotation.reports.precision import Evidence
from annotation.rounds import set_top, withdraw_round
from annotation.tasks import enqueue_due_work
from tests.support.cast import client_of, label
from tests.support.curation import let_the_worker_catch_up, queued
from tests.support.learning import head_of, is_economic, work
from tests.support.ranked import publish_ranking

NEW_ROUND = "/projects/economy/panel/rounds/new/?kind=learned"


@pytest.fixture
def learned(ranked):
    started = start_learned_round(ranked, 80, None, None)
    let_the_worker_catch_up()
    return started


def test_without_labels_the_order_is_the_runs(learned, ranked, panel):
    assert queued(panel[0]) == list(ranked.candidates.order_by("rank").values_list("text", flat=True)[:80])


def test_labels_bring_the_likely_terms_forward_but_leave_the_next_few(learned, panel):
    work(panel[0], 24)
    next_few = queued(panel[0])[:TERMS_HELD]
    let_the_worker_catch_up()
    queue = queued(panel[0])
    assert queue[:TERMS_HELD] == next_few
    assert all(map(is_economic, queue[TERMS_HELD:]))
    assert progress_of(panel[0]) == (24, 80)


def test_the_rest_of_the_panel_gets_the_terms_that_one_has_judged(learned, panel):
    judged = work(panel[0], 24)
    let_the_worker_catch_up()
    assert head_of(panel[1], 24) == judged
    assert queued(panel[1])[24:] == queued(panel[0])


def test_shared_work_stays_shared_once(ranked, panel):
    start_learned_round(ranked, 60, 1, None)
    for seat in panel:
        work(seat, 7)
    let_the_worker_catch_up()
    queues = [queued(seat) for seat in panel]
    assert len({text for queue in queues for text in queue}) == sum(map(len, queues)) == 60 - 21
    assert min(map(len, queues)) >= 10


def test_a_prediction_is_no_label(learned, panel):
    work(panel[0], 24)
    let_the_worker_catch_up()
    assert Label.objects.count() == Outcome.objects.count() == 24


def test_it_learns_from_other_rounds_and_leaves_their_terms_alone(ranked, panel):
    set_top(ranked, 30, None, None)
    work(panel[0], 24)
    top_left = queued(panel[0])
    started = start_learned_round(ranked, 40, None, None)
    let_the_worker_catch_up()
    assert queued(panel[0])[:6] == top_left
    assert all(map(is_economic, queued(panel[0])[6:]))
    assert not started.entries.filter(term__candidates__rank__lte=30).exists()


def test_a_late_label_on_a_term_that_was_set_aside_brings_it_back(learned, panel):
    work(panel[0], 24)
    let_the_worker_catch_up()
    late = SetAside.objects.first().term
    assert late in own_terms(panel[1])
    label(panel[1], late, 4)
    let_the_worker_catch_up()
    assert late.text in queued(panel[2])
    assert learned.entries.count() == 80
    assert list(due_for_reranking()) == []


def test_a_stopped_term_makes_room_for_another(learned, admin, project, panel):
    work(panel[0], 24)
    stop(project, [project.terms.get(text=queued(panel[0])[-1])], admin)
    let_the_worker_catch_up()
    assert progress_of(panel[0]).total == 80


def test_it_follows_a_new_run(learned, project, panel):
    judged = work(panel[0], 3)
    run = publish_ranking(project, [f"νέος όρος {number}" for number in range(100)])
    run.candidates.update(lemmas="νέος όρος")
    let_the_worker_catch_up()
    assert head_of(panel[1], 3) == judged
    assert all(text.startswith("νέος") for text in queued(panel[0])[TERMS_HELD:])


def test_a_few_labels_wait_a_minute_and_work_is_enqueued_once(learned, panel):
    work(panel[0], 2)
    assert list(due_for_reranking()) == []
    Learning.objects.update(ranked_at=timezone.now() - 2 * PATIENCE)
    for _ in range(3):
        enqueue_due_work()
    assert DBTaskResult.objects.filter(task_path__endswith="rerank_learned_rounds").count() == 1
    assert DBTaskResult.objects.ready().count() == 1


def test_a_withdrawn_round_is_left_alone(learned, panel):
    work(panel[0], 24)
    withdraw_round(learned, None)
    assert (list(due_for_reranking()), queued(panel[0])) == ([], [])


def test_its_labels_do_not_flatter_the_fixed_rankings(learned, project, ranked, panel):
    """Not even where a withdrawn round once held the same terms."""
    term_ids = [term.pk for term in work(panel[0], 24)]
    assert not Evidence(project).of(np.array(term_ids)).states.any()


def test_the_yield_is_of_the_latest_terms(admin, learned, panel):
    work(panel[0], 24)
    assert yield_of(learned) == [Stretch(12, 24)]
    for term in head_of(panel[0], 50):
        label(panel[0], term, 4)
    assert yield_of(learned) == [Stretch(12, 24), Stretch(0, 50)]
    page = client_of(admin).get("/projects/economy/panel/").text
    assert "Recent yield: 0%" in page
    assert "time to stop" in page


def test_an_admin_starts_one_on_a_real_run(admin, project, panel, run):
    client = client_of(admin)
    set_top(run, 8, None, None)
    for place, term in enumerate(head_of(panel[0], 8)):
        label(panel[0], term, 4 if place % 2 else 1)
    assert "errorlist" in client.post(NEW_ROUND, {"rounds_so_far": 1, "size": 10**6}).text
    client.post(NEW_ROUND, {"rounds_so_far": 1, "size": 2000})
    let_the_worker_catch_up()
    assert project.rounds.get(kind=Round.Kind.LEARNED).entries.count() == run.candidate_count - 8
    assert "no such terms" in client.post(NEW_ROUND, {"rounds_so_far": 2, "size": 5}).text
