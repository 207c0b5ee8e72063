import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, accessibility_violations
from tests.support.cast import label
from tests.support.curation import CURATION, address, evaluated, let_the_worker_catch_up
from tests.support.runs import term_of


@pytest.fixture
def page(transactional_db, page_of, admin, panel, run):
    return page_of(admin)


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def test_suggestions_arrive_and_are_merged_dismissed_and_undone(page, project):
    page.goto(CURATION)
    expect(page.get_by_text("Looking for variants")).to_be_visible()
    let_the_worker_catch_up()
    expect(page.locator(".pair")).to_have_count(3)
    assert accessibility_violations(page) == []
    press(page.locator(".pair", has_text="ΦΠΑ"), "Keep apart")
    expect(page.locator(".pair")).to_have_count(2)
    press(page.locator(".pair", has_text="εταιρία"), "Merge")
    expect(page.locator(".pair")).to_have_count(1)
    page.get_by_role("link", name="Merges made").click()
    press(page, "Undo the merge")
    expect(page.get_by_text("No terms have been merged.")).to_be_visible()
    assert "εταιρία" in evaluated(project)


def test_a_term_is_reworded_and_merged_from_its_page(page, project, panel):
    main, variant = term_of(project, "εταιρεία"), term_of(project, "εταιρία")
    label(panel[0], main, 1)
    label(panel[0], variant, 3)
    page.goto(address("term", main))
    page.get_by_label("English equivalent").fill("company")
    press(page, "Save")
    expect(page.get_by_text("The wording is saved.")).to_be_visible()
    page.wait_for_load_state()
    page.get_by_label("Merge with another term").fill("εταιρια")
    page.locator("#found").get_by_role("link", name="εταιρία").click()
    expect(page.get_by_text("The votes on these terms conflict.")).to_be_visible()
    assert accessibility_violations(page) == []
    press(page, "Merge into “εταιρεία”")
    expect(page.get_by_text("Conflicting votes")).to_be_visible()
    assert accessibility_violations(page) == []
    assert evaluated(project)["εταιρεία"].english == "company"


def test_the_concordance_switches_corpus_in_place(page, project):
    page.goto(address("term", term_of(project, "νησί")))
    page.locator("#uses").get_by_role("link", name="General texts").click()
    expect(page.locator("#uses")).to_contain_text("island.txt")
    expect(page.locator("h1")).to_have_text("νησί")


def test_flags_and_lists_work_on_a_phone(page, project, panel):
    label(panel[0], term_of(project, "χρέος"), 5)
    page.set_viewport_size(PHONE)
    page.goto(f"{CURATION}flagged/")
    assert accessibility_violations(page) == []
    page.get_by_role("checkbox", name="χρέος").check()
    press(page, "stop list")
    expect(page.get_by_text("No flag is waiting.")).to_be_visible()
    page.get_by_role("link", name="Added terms").click()
    page.get_by_label("Terms, one on each line").fill("μέρισμα")
    press(page, "Add the terms")
    expect(page.locator(".rows")).to_contain_text("μέρισμα")
    assert accessibility_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
