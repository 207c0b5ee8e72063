import pytest
from playwright.sync_api import expect

from annotation.disputes import PAGE_SIZE
from annotation.membership import add_panelist
from annotation.models import Comment, Decision, Label
from tests.support.browser import PHONE, accessibility_violations
from tests.support.cast import label, make_term
from tests.support.desk import wait_until_saved
from tests.support.runs import term_of

QUEUE = "/projects/economy/disagreements/"
PANEL = "/projects/economy/panel/"


@pytest.fixture
def disputed(transactional_db, project, panel, run):
    terms = [term_of(project, text) for text in ("δημόσιο χρέος", "επιτόκιο", "δάνειο")]
    for term, furthest in zip(terms, (4, 3, 2), strict=True):
        for member, choice in zip(panel, (1, 1, furthest), strict=True):
            label(member, term, choice)
    return terms


def expect_term(page, text):
    expect(page.locator("[data-current-term] h2")).to_have_text(text)


def test_a_member_comments_and_revises_by_keyboard(page_of, panel, disputed):
    page = page_of(panel[2].user)
    page.goto(QUEUE)
    expect(page.locator("mark").first).to_be_visible()
    page.keyboard.press("c")
    page.keyboard.type("Class 1, not 4")
    page.keyboard.press("Enter")
    expect(page.locator(".thread")).to_contain_text("Class 1, not 4")
    assert accessibility_violations(page) == []
    page.keyboard.press("1")
    expect_term(page, "επιτόκιο")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("[data-current-term]")).to_contain_text("Unanimous")
    revision = Label.objects.get(is_revision=True)
    assert (revision.term, revision.choice, revision.source) == (disputed[0], 1, "discussion")


def test_a_double_click_revises_one_term(page_of, panel, disputed):
    page = page_of(panel[2].user)
    page.goto(QUEUE)
    page.locator('.choices button[value="2"]').dblclick(delay=100)
    expect_term(page, "επιτόκιο")
    wait_until_saved(page)
    assert Label.objects.get(is_revision=True).term == disputed[0]


def test_an_admin_decides_term_after_term_by_keyboard(page_of, admin, disputed):
    page = page_of(admin)
    page.goto(QUEUE)
    page.keyboard.press("2")
    page.keyboard.press("Enter")
    assert accessibility_violations(page) == []
    page.keyboard.type("Agreed at meeting 3")
    page.keyboard.press("Enter")
    expect_term(page, "επιτόκιο")
    page.keyboard.press("5")
    page.keyboard.press("Enter")
    expect(page.locator(".tick", has_text="Settled")).to_have_count(2)
    assert set(Decision.objects.values_list("term", "value", "reason")) == {
        (disputed[0].pk, 2, "Agreed at meeting 3"),
        (disputed[1].pk, 5, "Agreed at meeting 3"),
    }


def test_an_admin_on_the_panel_can_switch_to_their_own_vote(page_of, project, admin, disputed):
    seat = add_panelist(project, "admin", admin)
    label(seat, disputed[0], 4)
    page = page_of(admin)
    page.goto(QUEUE)
    page.keyboard.type("v1")
    expect_term(page, "επιτόκιο")
    expect(page.locator(".choices button").first).to_be_disabled()
    expect(page.locator("#rows .saving").first).to_have_text("Saved")
    assert (seat.votes.cast().get().value, Decision.objects.count()) == (1, 0)


def test_a_comment_that_fails_is_named_and_kept(page_of, panel, disputed):
    page = page_of(panel[0].user)
    page.goto(QUEUE)
    page.context.set_offline(True)
    page.keyboard.type("cDebatable\n")
    expect(page.locator("#failures")).to_contain_text("δημόσιο χρέος")
    page.context.set_offline(False)
    page.keyboard.type("c\n")
    expect(page.locator("#failures")).to_be_empty()
    assert Comment.objects.get().text == "Debatable"


def test_the_arrow_keys_cross_from_page_to_page(page_of, project, admin, panel):
    for number in range(PAGE_SIZE + 1):
        term = make_term(project, f"όρος {number}")
        label(panel[0], term, 1)
        label(panel[1], term, 2)
    page = page_of(admin)
    page.goto(QUEUE)
    for _ in range(PAGE_SIZE):
        page.keyboard.press("ArrowRight")
    page.wait_for_url("**after=*#*")
    expect_term(page, f"όρος {PAGE_SIZE}")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_text("That was the last term.")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect_term(page, f"όρος {PAGE_SIZE - 1}")


def test_moving_on_from_far_down_shows_the_next_terms_name(page_of, admin, disputed):
    page = page_of(admin, viewport=PHONE | {"height": 500})
    page.goto(QUEUE)
    page.locator("#rows li").last.scroll_into_view_if_needed()
    expect(page.locator("#stage h2")).not_to_be_in_viewport()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#stage h2")).to_be_in_viewport()


def test_an_invitation_link_is_copied_by_a_button(page_of, project, admin):
    page = page_of(admin, permissions=["clipboard-read"])
    page.goto(PANEL)
    page.get_by_label("Name of a new or existing user").fill("economist")
    page.keyboard.press("Enter")
    page.locator("#new-link").wait_for()
    page.wait_for_load_state()
    page.get_by_role("button", name="Copy the link").click()
    assert page.evaluate("navigator.clipboard.readText()") == page.locator("#new-link").input_value()
    assert accessibility_violations(page) == []
