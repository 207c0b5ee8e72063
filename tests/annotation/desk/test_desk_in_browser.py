import pytest
from playwright.sync_api import expect

from annotation.models import Choice, Comment, Vote
from extraction.models import Term
from tests.support.browser import PHONE, accessibility_violations
from tests.support.desk import DESK, press, stored_labels, term_on_screen, wait_until_saved
from tests.support.ranked import numbered, publish_ranking


@pytest.fixture
def desk(page_of, seat, queue):
    page = page_of(seat.user)
    page.goto(DESK)
    return page


def strike(page, code, key):
    """A key as another layout reports it."""
    session = page.context.new_cdp_session(page)
    for kind in ("keyDown", "keyUp"):
        session.send("Input.dispatchKeyEvent", {"type": kind, "code": code, "key": key})


def test_each_key_labels_the_term_on_screen_and_moves_on(desk, seat, queue):
    press(desk, "12u345s")
    assert term_on_screen(desk) == queue[6]
    wait_until_saved(desk)
    assert stored_labels(seat) == list(zip(queue, [1, 2, 3, 4, 5, Choice.SKIPPED], strict=False))
    assert Vote.objects.get(is_unsure=True).term_id == queue[2]
    expect(desk.locator("#progress-text")).to_have_text("5 of 40 labelled")
    expect(desk.locator("#announcement")).to_have_text(Term.objects.get(pk=queue[6]).text)


def test_keys_work_on_the_greek_layout_and_the_number_pad(desk, seat, queue):
    for code, key in [
        ("KeyU", "θ"),
        ("Numpad1", "1"),
        ("Numpad2", "ArrowDown"),
        ("KeyS", "σ"),
        ("KeyZ", "Ζ"),
    ]:
        strike(desk, code, key)
    wait_until_saved(desk)
    assert stored_labels(seat) == [(queue[0], 1), (queue[1], 2), (queue[2], 6), (queue[2], 0)]
    assert Vote.objects.get(is_unsure=True).term_id == queue[0]


def test_a_held_key_and_a_double_click_label_once(desk, seat, queue):
    desk.locator('[data-choice="2"]').focus()
    for key in ("1", "Enter"):
        for _ in range(4):
            desk.keyboard.down(key)
        desk.keyboard.up(key)
    desk.locator('[data-choice="3"]').dblclick()
    desk.keyboard.press("Control+4")
    wait_until_saved(desk)
    assert stored_labels(seat) == [(queue[0], 1), (queue[1], 2), (queue[2], 3)]


def test_typing_a_comment_labels_nothing(desk, seat, queue):
    press(desk, "c")
    desk.keyboard.type("1 ή 2; <b>sz</b>")
    desk.get_by_role("button", name="Save").focus()
    desk.keyboard.press("3")
    desk.keyboard.press("Escape")
    press(desk, ["c", "Enter"])
    expect(desk.locator("#stage q")).to_have_text("1 ή 2; <b>sz</b>")
    wait_until_saved(desk)
    assert list(Comment.objects.values_list("term", "text")) == [(queue[0], "1 ή 2; <b>sz</b>")]
    assert stored_labels(seat) == []


def test_undo_goes_back_term_by_term(desk, seat, queue):
    press(desk, "123zz")
    assert term_on_screen(desk) == queue[1]
    press(desk, "4")
    assert term_on_screen(desk) == queue[2]
    wait_until_saved(desk)
    assert dict(seat.votes.values_list("term", "value")) == {queue[0]: 1, queue[1]: 4, queue[2]: None}


def test_a_skipped_term_returns_before_the_queue_is_done(page_of, project, seat):
    page = page_of(seat.user)
    page.goto(DESK)
    expect(page.get_by_role("heading", name="Nothing to label yet")).to_be_visible()
    publish_ranking(project, ["φόρος", "δάνειο", "χρέος"])
    page.reload()
    skipped = term_on_screen(page)
    press(page, "s11")
    assert term_on_screen(page) == skipped
    expect(page.get_by_text("You skipped this earlier")).to_be_visible()
    press(page, "2")
    expect(page.get_by_role("heading", name="You have labelled every term")).to_be_visible()
    wait_until_saved(page)
    page.keyboard.press("z")
    assert term_on_screen(page) == skipped


def test_a_change_of_rounds_reaches_an_open_desk(desk, project, seat, queue):
    publish_ranking(project, numbered(1, 45))
    press(desk, "1" * 10)
    expect(desk.locator("#progress-text")).to_have_text("10 of 45 labelled")


def test_keys_rest_while_help_is_open_and_can_be_turned_off(desk, seat, queue):
    press(desk, "h1")
    desk.get_by_label("Use these keys").uncheck()
    press(desk, ["Escape", "2"])
    desk.get_by_role("button", name="Mostly non-economic").click()
    wait_until_saved(desk)
    assert stored_labels(seat) == [(queue[0], 3)]


def test_one_key_opens_more_context_and_labelling_closes_it(page_of, seat, debt_first):
    page = page_of(seat.user)
    page.goto(DESK)
    press(page, "m")
    expect(page.locator(".longer")).to_contain_text("δημόσιο χρέος")
    page.locator("#more-panel summary").last.click()
    expect(page.locator("#more-panel figure").last).to_contain_text("να μείνει πλεόνασμα.")
    press(page, "1")
    expect(page.locator("#more-panel")).to_be_hidden()
    wait_until_saved(page)
    assert stored_labels(seat) == [(debt_first.pk, 1)]


# The second is what a browser's own bars leave of that screen.
@pytest.mark.parametrize("height", [768, 625])
def test_everything_fits_a_laptop_screen(page_of, seat, debt_first, height):
    page = page_of(seat.user, viewport={"width": 1366, "height": height})
    page.goto(DESK)
    parts = page.locator("#stage h2, #stage .forms, #stage mark, .classes span, .tools button").all()
    assert len(parts) == 1 + 1 + 5 + 4 + 7
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.99)
    for box in ("html", "#stage"):
        assert page.locator(box).evaluate("box => box.scrollHeight - box.clientHeight") == 0


def test_a_phone_labels_by_touch(page_of, seat, debt_first):
    page = page_of(seat.user, viewport=PHONE, has_touch=True, is_mobile=True)
    page.goto(DESK)
    for button in page.locator(".classes button, .tools button").all():
        expect(button).to_be_in_viewport(ratio=0.99)
    page.locator("#unsure").tap()
    page.locator('[data-choice="2"]').tap()
    wait_until_saved(page)
    assert list(seat.votes.values_list("term", "value", "is_unsure")) == [(debt_first.pk, 2, True)]


@pytest.mark.parametrize(
    "options", [{}, {"color_scheme": "dark", "viewport": PHONE}], ids=["laptop", "phone"]
)
def test_no_state_of_the_desk_has_an_accessibility_violation(page_of, seat, debt_first, options):
    page = page_of(seat.user, **options)
    page.goto(DESK)
    press(page, "1zum")
    page.locator(".context").wait_for()
    for keys in ([], ["m"], ["h"], ["Escape", "c"]):
        press(page, keys)
        assert accessibility_violations(page) == []


def test_a_desk_with_nothing_to_do_notices_new_work(page_of, project, seat):
    page = page_of(seat.user)
    page.clock.install()
    with page.expect_response("**/label/queue/*"):
        page.goto(DESK)
    publish_ranking(project, ["φόρος"])
    page.clock.run_for(15_000)
    expect(page.locator("[data-current-term] h2")).to_have_text("φόρος")
