import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from annotation.delivery import stamp_of
from annotation.links import issue_link
from annotation.models import Label, Link
from extraction.models import Term
from tests.support.cast import label
from tests.support.desk import DESK, press, stored_labels, term_on_screen, wait_until_saved

OUTBOX = "**/label/outbox/*"
FILL_STORE = """() => {
    for (let size = 1 << 23; size; size >>= 1)
        try { localStorage.setItem(size, "x".repeat(size)) } catch {}
}"""


@pytest.fixture
def desk(page_of, seat, queue):
    page = page_of(seat.user)
    page.goto(DESK)
    return page


def sign_in_beside(page, user):
    tab = page.context.new_page()
    tab.goto(issue_link(user, Link.Purpose.SIGN_IN))
    return tab


def expect_trouble(page, cause):
    expect(page.locator(f'[data-trouble="{cause}"]')).to_be_visible()


def test_a_label_shows_as_saved_only_after_the_server_answers(desk, seat, queue):
    held = []
    desk.route(OUTBOX, lambda route: held.append(route))
    with desk.expect_request(OUTBOX):
        press(desk, "1")
    expect(desk.locator("#trail .saving")).to_have_text("Saving…")
    held[0].continue_()
    expect(desk.locator("#trail .saving")).to_have_text("Saved")
    assert stored_labels(seat) == [(queue[0], 1)]


def test_a_lost_answer_stores_nothing_twice(desk, seat, queue):
    desk.route(OUTBOX, lambda route: (route.fetch(), route.abort()), times=2)
    press(desk, "12")
    wait_until_saved(desk)
    assert stored_labels(seat) == [(queue[0], 1), (queue[1], 2)]


def test_the_home_page_sends_what_a_closed_tab_left(desk, seat, queue):
    desk.context.set_offline(True)
    press(desk, "123z4")
    expect_trouble(desk, "offline")
    home = desk.context.new_page()
    desk.close()
    home.context.set_offline(False)
    home.goto("/")
    expect(home.get_by_text("3 of 40 labelled")).to_be_visible()
    assert stored_labels(seat) == [(queue[0], 1), (queue[1], 2), (queue[2], 3), (queue[2], 0), (queue[2], 4)]


def test_a_full_disk_is_named_and_a_reload_repeats_no_term(desk, seat, queue):
    desk.route(OUTBOX, lambda route: route.fulfill(status=507))
    for term_id in queue[:12]:
        assert term_on_screen(desk) == term_id
        press(desk, "1")
    desk.reload()
    expect_trouble(desk, "disk-full")
    assert term_on_screen(desk) == queue[12]
    desk.unroute(OUTBOX)
    wait_until_saved(desk)
    assert stored_labels(seat) == [(term_id, 1) for term_id in queue[:12]]


def test_labels_outlast_an_expired_sign_in_and_its_token(desk, seat, queue):
    Session.objects.all().delete()
    press(desk, "12")
    expect_trouble(desk, "signed-out")
    sign_in_beside(desk, seat.user).close()
    press(desk, "3")
    wait_until_saved(desk)
    assert stored_labels(seat) == [(queue[0], 1), (queue[1], 2), (queue[2], 3)]


def test_labels_wait_for_their_owner_while_another_person_is_signed_in(desk, panel, queue):
    desk.route(OUTBOX, lambda route: route.abort())
    press(desk, "1")
    other = sign_in_beside(desk, panel[1].user)
    desk.unroute(OUTBOX)
    expect_trouble(desk, "other-person")
    desk.keyboard.press("4")
    other.goto(DESK)
    press(other, "2")
    wait_until_saved(other)
    assert list(Label.objects.values_list("panelist", "choice")) == [(panel[1].pk, 2)]
    sign_in_beside(desk, panel[0].user)
    wait_until_saved(desk)
    assert stored_labels(panel[0]) == [(queue[0], 1)]


def test_two_tabs_share_the_work_without_repeating_it(desk, seat, queue):
    second = desk.context.new_page()
    second.goto(DESK)
    for number, term_id in enumerate(queue[:12]):
        tab = (desk, second)[number % 2]
        expect(tab.locator("[data-current-term]")).to_have_attribute("data-current-term", str(term_id))
        press(tab, str(1 + number % 2))
    wait_until_saved(desk)
    wait_until_saved(second)
    assert stored_labels(seat) == [(term_id, 1 + number % 2) for number, term_id in enumerate(queue[:12])]


def test_a_refused_label_is_shown_and_holds_up_no_other(desk, seat, queue):
    removed = Term.objects.get(pk=queue[0])
    removed.delete()
    desk.evaluate("key => localStorage.setItem(key, '{broken')", f"outbox:{stamp_of(seat)}:x")
    press(desk, "12")
    expect(desk.locator("#trail .saving")).to_have_text(["Saved", "Not saved"])
    desk.reload()
    expect(desk.locator("[data-refusals] li")).to_have_count(2)
    expect(desk.locator("[data-refusals]")).to_contain_text(f"{removed.text} (1): The term is no longer")
    assert stored_labels(seat) == [(queue[1], 2)]
    desk.get_by_role("button", name="Dismiss").click()
    wait_until_saved(desk)


def test_a_full_browser_store_is_named_and_costs_no_label(desk, seat, queue):
    desk.evaluate(FILL_STORE)
    desk.context.set_offline(True)
    press(desk, "1")
    expect_trouble(desk, "storage")
    desk.context.set_offline(False)
    wait_until_saved(desk)
    assert stored_labels(seat) == [(queue[0], 1)]


def test_leaving_is_questioned_while_only_the_tab_holds_a_label(desk):
    is_questioned = "() => !dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    desk.context.set_offline(True)
    press(desk, "1")
    assert not desk.evaluate(is_questioned)
    desk.evaluate(FILL_STORE)
    press(desk, "1")
    assert desk.evaluate(is_questioned)
    desk.context.set_offline(False)
    wait_until_saved(desk)
    assert not desk.evaluate(is_questioned)


def test_an_undo_follows_its_slow_label_though_the_browser_store_is_full(desk, seat):
    held = []
    desk.evaluate(FILL_STORE)
    desk.route(OUTBOX, lambda route: held.append(route), times=1)
    with desk.expect_request(OUTBOX):
        press(desk, "1")
    press(desk, "z")
    with desk.expect_request(OUTBOX) as undo:
        held[0].continue_()
    wait_until_saved(desk)
    assert undo.value.post_data_json["after"] == seat.labels.get(choice=1).uuid.hex
    assert seat.votes.get().value is None


@pytest.mark.parametrize("path", ["label/", "label/table/", "disagreements/"])
def test_a_page_left_open_takes_no_label_from_the_next_person(page_of, panel, queue, path):
    for value, member in enumerate(panel, 1):
        label(member, Term.objects.get(pk=queue[-1]), value)
    left_open = page_of(panel[0].user)
    left_open.goto(f"/projects/economy/{path}")
    sign_in_beside(left_open, panel[1].user)
    expect_trouble(left_open, "other-person")
    left_open.keyboard.press("4")
    sign_in_beside(left_open, panel[0].user)
    expect(left_open.locator('[data-trouble="other-person"]')).to_be_hidden()
    if path == "label/":
        left_open.locator("[data-current-term]").wait_for()
    left_open.keyboard.press("3")
    wait_until_saved(left_open)
    assert [choice for _, choice in stored_labels(panel[0])] == [1, 3]


def test_labels_saved_while_a_page_loads_are_not_asked_for_again(desk, queue):
    desk.route(OUTBOX, lambda route: route.abort())
    press(desk, "111")

    def overtaken(route):
        page = route.fetch()
        desk.unroute(OUTBOX)
        wait_until_saved(desk)
        route.fulfill(response=page)

    second = desk.context.new_page()
    second.route(f"**{DESK}", overtaken)
    second.goto(DESK)
    expect(second.locator("#progress-text")).to_have_text("3 of 40 labelled")
    assert term_on_screen(second) == queue[3]


def test_a_late_answer_to_the_last_person_does_not_sign_the_next_one_out(desk, panel, live_server):
    cookies = "; ".join(f"{cookie['name']}={cookie['value']}" for cookie in desk.context.cookies())
    tab = sign_in_beside(desk, panel[1].user)
    desk.context.request.get(live_server.url + DESK, headers={"Cookie": cookies}, max_redirects=0)
    tab.goto(DESK)
    expect(tab.locator("[data-current-term]")).to_be_visible()


def test_a_sign_in_during_a_check_of_the_owner_is_checked_too(desk, panel):
    held = []
    desk.route(OUTBOX, lambda route: held.append((route, route.fetch())), times=1)
    desk.evaluate("dispatchEvent(new Event('focus'))")
    while not held:
        desk.wait_for_timeout(10)
    opened = desk.evaluate("localStorage.opened")
    sign_in_beside(desk, panel[1].user)
    desk.wait_for_function("before => localStorage.opened !== before", arg=opened)
    route, answer = held[0]
    route.fulfill(json=answer.json())
    expect_trouble(desk, "other-person")


@pytest.mark.parametrize(("before", "after"), [("", "sz"), ("s", "z"), ("1", "z")])
def test_an_undo_spares_a_label_given_on_another_device(desk, seat, queue, before, after):
    press(desk, before)
    wait_until_saved(desk)
    label(seat, Term.objects.get(pk=queue[0]), 2)
    press(desk, after)
    expect(desk.locator("[data-refusals]")).to_contain_text("on another device")
    assert seat.votes.get().value == 2
