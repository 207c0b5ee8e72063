import re

from playwright.sync_api import expect

from tests.support.browser import accessibility_violations
from tests.support.curation import let_the_worker_catch_up
from tests.support.desk import DESK, term_on_screen
from tests.support.learning import is_economic, work


def test_an_admin_starts_a_learned_round_and_watches_its_yield(
    transactional_db, page_of, admin, project, panel, ranked
):
    page = page_of(admin)
    page.goto("/projects/economy/panel/rounds/new/")
    page.get_by_role("link", name="Most likely terms first").click()
    page.get_by_label("How many terms").fill("90")
    page.get_by_role("button", name="Start the round").click()
    expect(page.locator(".yield")).to_contain_text("The recent yield shows here")
    for count in (24, 56):
        work(panel[0], count)
        let_the_worker_catch_up()
    page.reload()
    expect(page.locator(".yield")).to_contain_text(re.compile(r"Recent yield: (9\d|100)%"))
    assert accessibility_violations(page) == []

    desk = page_of(panel[0].user)
    desk.goto(DESK)
    assert is_economic(project.terms.get(pk=term_on_screen(desk)).text)
