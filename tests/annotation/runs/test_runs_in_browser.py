import re

import pytest
from playwright.sync_api import expect

from annotation.models import Vote
from extraction.core.texts import Text
from extraction.documents import add_texts
from extraction.models import Run
from tests.support.browser import PHONE, accessibility_violations
from tests.support.cast import label
from tests.support.runs import run_again, term_of, work_through_tasks

TRADE = Text("trade.txt", "Ο δασμός αυξήθηκε, και η ανεργία μαζί του.\nΟ δασμός φέρνει ανεργία.\n" * 4)


def test_an_admin_runs_compares_goes_back_and_deletes_without_losing_a_label(
    project, panel, run, admin, page_of
):
    label(panel[0], term_of(project, "επιτόκιο"), 1)
    add_texts(project, "domain", [TRADE])
    page = page_of(admin)
    page.goto("/projects/economy/runs/")
    page.get_by_role("button", name="Start the run").dblclick()
    expect(page.get_by_text("Waiting for its turn")).to_be_visible()
    assert accessibility_violations(page) == []
    Run.objects.active().update(stage="counting", progress=0.5, started_at=run.started_at)
    expect(page.get_by_text("Counting candidates")).to_be_visible()
    work_through_tasks()
    expect(page.get_by_text("Run 2 has finished")).to_be_visible()
    assert Run.objects.count() == 2

    page.get_by_role("button", name="Compare two runs").click()
    expect(page.get_by_role("row", name="δασμός")).to_contain_text("not found")
    page.get_by_role("link", name="Left").click()
    expect(page.get_by_role("link", name="Left")).to_have_attribute("aria-current", "page")
    expect(page.get_by_role("row", name="δασμός")).to_have_count(0)

    page.get_by_role("link", name="Runs").click()
    page.get_by_role("button", name="Make current").click()
    expect(page.get_by_role("row", name="Run 1")).to_contain_text("Current")
    page.get_by_role("row", name="Run 1").get_by_role("link", name="Delete").click()
    page.get_by_role("button", name="Delete the run").click()
    expect(page.get_by_role("row", name="Run 2")).to_contain_text("Current")
    work_through_tasks()
    assert Vote.objects.get().term.candidates.get().run.number == 2


def test_a_run_can_be_cancelled_and_retried(corpora, admin, page_of):
    page = page_of(admin)
    page.goto("/projects/economy/runs/")
    page.get_by_role("button", name="Start the run").click()
    page.get_by_role("button", name="Cancel the run").click()
    expect(page.get_by_role("row", name="Run 1")).to_contain_text("Cancelled")
    page.get_by_role("button", name="Retry").click()
    expect(page.get_by_role("heading", name="Run 2 is under way")).to_be_visible()


def test_the_table_keeps_its_order_search_and_filters_together(run, admin, page_of):
    page = page_of(admin)
    page.goto("/projects/economy/candidates/")
    terms = page.locator("tbody a")
    page.get_by_role("link", name="General texts").click()
    expect(terms.first).to_have_text("νησί")
    page.get_by_role("link", name="Economic texts").click()
    expect(page).to_have_url(re.compile("sort=-domain_count"))
    page.get_by_label("Search").press_sequentially("ΦΟΡΟΣ")
    expect(terms).to_have_text(["φόρος", "φόρος εισοδήματος"])
    page.get_by_role("link", name="Economic texts").click()
    expect(terms).to_have_text(["φόρος εισοδήματος", "φόρος"])
    page.get_by_label("Length").select_option("One word")
    expect(terms).to_have_text(["φόρος"])
    page.reload()
    expect(terms).to_have_text(["φόρος"])
    expect(page).to_have_url(re.compile("sort=domain_count"))


@pytest.mark.parametrize("options", [{}, {"viewport": PHONE, "color_scheme": "dark"}])
def test_the_pages_are_accessible_and_fit_the_screen(project, panel, run, admin, page_of, options):
    label(panel[0], term_of(project, "επιτόκιο"), 1)
    add_texts(project, "domain", [TRADE])
    run_again(project)
    page = page_of(admin, **options)
    for path in ["runs/", "runs/1/", "runs/1/delete/", "runs/compare/", "candidates/"]:
        page.goto(f"/projects/economy/{path}")
        assert accessibility_violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
