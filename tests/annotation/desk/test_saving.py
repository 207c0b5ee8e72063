from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from annotation.delivery import stamp_of
from annotation.models import Comment, Label, Vote
from tests.support.cast import client_of, make_term
from tests.support.desk import stored_labels


@pytest.fixture
def send(seat):
    seat.joined_at = timezone.now() - timedelta(days=1)
    seat.save()

    def post(*items, user=seat.user, **body):
        address = f"/projects/economy/label/outbox/?seat={stamp_of(seat)}"
        return client_of(user).post(address, {"items": items, **body}, content_type="application/json")

    return post


def item(term, age=0, **fields):
    return {"uuid": uuid4().hex, "term": term, "age": age, **fields}


def test_items_sent_twice_are_stored_once(send, seat, queue):
    items = [item(queue[0], choice=2, unsure=True), item(queue[0], comment="Μόνο στον πληθυντικό")]
    assert send(*items).json() == send(*items).json() == {"refused": {}}
    assert stored_labels(seat) == [(queue[0], 2)]
    assert Vote.objects.get().is_unsure
    assert list(Comment.objects.values_list("author", "text")) == [(seat.user_id, "Μόνο στον πληθυντικό")]


def test_a_label_that_waited_offline_does_not_replace_a_newer_one(send, queue):
    send(item(queue[0], choice=1))
    send(item(queue[0], choice=4, age=3_600_000))
    assert Vote.objects.get().value == 1
    waited = Label.objects.get(choice=4)
    assert round((waited.received_at - waited.made_at).total_seconds() / 60) == 60


def test_a_slow_request_does_not_put_a_label_after_its_undo(send, queue):
    slow = item(queue[0], choice=1)
    send(slow)
    send(item(queue[0], choice=0, age=5000), after=slow["uuid"])
    assert Vote.objects.get().value is None


def test_order_holds_when_an_answer_was_lost(send, queue):
    first = item(queue[0], choice=1)
    send(first)
    send(first | {"age": 9000}, item(queue[0], choice=3, age=8000))
    assert Vote.objects.get().value == 3


@pytest.mark.parametrize("ages", [(-1e9, 0), (0, 1e30), (1e30, -1e30)])
def test_a_clock_that_jumps_reorders_nothing(send, seat, queue, ages):
    send(item(queue[0], ages[0], choice=1), item(queue[0], ages[1], choice=2))
    assert Vote.objects.get().value == 2
    assert all(seat.joined_at <= label.made_at <= timezone.now() for label in Label.objects.all())


@pytest.mark.parametrize(
    "damage",
    [
        {"choice": 7},
        {"choice": None},
        {"choice": [1]},
        {"comment": "both"},
        {"term": 10**30},
        {"term": 999_999},
        {"term": {}},
        {"uuid": "x"},
        {"age": "NaN"},
        {"source": "import"},
        {"choice": "", "comment": "a\x00b"},
        {"choice": "", "comment": "α" * 2001},
    ],
)
def test_a_bad_item_is_named_and_the_rest_are_stored(send, seat, queue, damage):
    answer = send(item(queue[0], choice=1), item(queue[1], choice=1) | damage, item(queue[2], choice=2))
    assert list(answer.json()["refused"]) == ["1"]
    assert stored_labels(seat) == [(queue[0], 1), (queue[2], 2)]


def test_half_an_emoji_does_not_cost_a_comment(send, queue):
    send(item(queue[0], comment="ναι \ud83d"))
    assert Comment.objects.get().text == "ναι ?"


def test_a_term_of_another_project_is_refused(send, outsider):
    foreign = make_term(outsider.seats.get().project, "φόρος")
    assert list(send(item(foreign.pk, choice=1)).json()["refused"]) == ["0"]
    assert not Label.objects.exists()


def test_a_label_is_kept_though_its_term_has_left_the_queue(send, seat, queue):
    seat.assignments.all().delete()
    send(item(queue[0], choice=1))
    assert stored_labels(seat) == [(queue[0], 1)]


def test_nobody_else_can_send_an_outbox(send, panel, outsider, queue):
    assert send(item(queue[0], choice=1), user=panel[1].user).status_code == 409
    assert send(item(queue[0], choice=1), user=outsider).status_code == 404
    assert not Label.objects.exists()


@pytest.mark.parametrize(
    "body", ["", "[]", "7", '{"items": 3}', '{"items": [3]}', '{"items": [], "after": 1}']
)
def test_a_body_that_is_no_delivery_is_a_bad_request(seat, body):
    address = f"/projects/economy/label/outbox/?seat={stamp_of(seat)}"
    assert client_of(seat.user).post(address, body, content_type="application/json").status_code == 400


def test_saving_takes_as_few_queries_for_many_labels_as_for_one(send, queue, django_assert_max_num_queries):
    with django_assert_max_num_queries(40):
        assert send(*(item(term, choice=1) for term in queue)).status_code == 200


@pytest.mark.parametrize(("age", "refused"), [(60_000, ["1"]), (0, [])])
def test_an_undo_leaves_another_devices_label_whether_that_came_before_or_after(send, queue, age, refused):
    send(item(queue[0], choice=2, unsure=True))
    mistake = item(queue[0], age, choice=1)
    for _ in range(2):
        undo = item(queue[0], choice=0, undoes=mistake["uuid"]) | {"uuid": "a" * 32}
        assert list(send(mistake, undo).json()["refused"]) == refused
        assert Vote.objects.values_list("value", "is_unsure").get() == (2, True)


def test_a_label_that_waited_offline_outlasts_another_devices_undo(send, queue):
    mistake = item(queue[0], choice=1)
    send(mistake, item(queue[0], choice=0, undoes=mistake["uuid"]))
    send(item(queue[0], 60_000, choice=2))
    assert Vote.objects.get().value == 2
