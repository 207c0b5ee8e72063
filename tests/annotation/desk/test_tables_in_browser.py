from playwright.sync_api import expect

from extraction.models import Term
from tests.support.cast import label, make_term
from tests.support.desk import DESK, stored_labels, wait_until_saved


def test_a_page_of_terms_is_labelled_by_keys_clicks_and_all_at_once(page_of, seat, queue):
    page = page_of(seat.user)
    page.goto(f"{DESK}table/")
    for key in ("1", "ArrowDown", "u", "3"):
        page.keyboard.press(key)
    page.locator("[data-picker]").nth(5).get_by_role("button", name="2 Economic").click()
    page.locator('[data-rest="4"]').click()
    expect(page.locator('[data-picker] [data-state="saved"]')).to_have_count(25)
    chosen = {queue[0]: 1, queue[2]: 3, queue[5]: 2}
    assert dict(stored_labels(seat)) == dict.fromkeys(queue[:25], 4) | chosen
    assert seat.votes.get(is_unsure=True).term_id == queue[2]
    page.keyboard.press("n")
    expect(page.locator("[data-picker]")).to_have_count(15)


def test_a_label_is_found_revised_and_traced(page_of, project, seat):
    tax, loan = make_term(project, "φόρος 1"), make_term(project, "δάνειο")
    label(seat, tax, 4)
    label(seat, loan, 2)
    page = page_of(seat.user)
    page.goto("/projects/economy/labels/")
    page.keyboard.press("3")
    page.get_by_label("Search").press_sequentially("ΦΟΡΟΣ 1")
    expect(page.locator("[data-picker]")).to_have_count(1)
    page.locator("[data-picker]").get_by_role("button", name="1 Strongly economic").click()
    wait_until_saved(page)
    page.get_by_role("link", name="History").click()
    page.wait_for_load_state()
    page.get_by_role("button", name="2 Economic").click()
    expect(page.locator(".history .chip b")).to_have_text(["2", "1", "4"])
    assert stored_labels(seat) == [(tax.pk, 4), (loan.pk, 2), (tax.pk, 1), (tax.pk, 2)]


def test_labelling_the_rest_spares_what_was_labelled_on_another_device(page_of, seat, queue):
    page = page_of(seat.user)
    page.goto(f"{DESK}table/")
    label(seat, Term.objects.get(pk=queue[0]), 1)
    page.locator('[data-rest="4"]').click()
    expect(page.locator("[data-refusals] li")).to_contain_text(["on another device"])
    expect(page.locator("[data-picker]").first.locator("[aria-pressed=true]")).to_have_count(0)
    assert dict(stored_labels(seat)) == dict.fromkeys(queue[:25], 4) | {queue[0]: 1}


def test_a_double_click_on_a_key_labels_one_row(page_of, seat, queue):
    page = page_of(seat.user)
    page.goto(f"{DESK}table/")
    page.locator('[data-row-key="2"]').dblclick()
    wait_until_saved(page)
    assert stored_labels(seat) == [(queue[0], 2)]
