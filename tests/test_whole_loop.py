"""From extracted terms to the downloaded list, in a browser, as a panel and its admin go about it."""

import csv

import krippendorff
from playwright.sync_api import expect

from annotation.membership import add_panelist
from annotation.rounds import set_top
from tests.support.desk import term_on_screen, wait_until_saved

PASSWORD = "μια μακριά φράση"
# A row for each economist, and a column for each term.
VOTES = {"anna": [1, 1, 2, 4, 3, 1], "basil": [1, 2, 2, 4, 4, 1], "clio": [1, 1, 2, 4, 4, 3]}
CLASSES = [1, 1, 2, 4, 4, 1]


def signed_in(new_page, live_server, user):
    user.set_password(PASSWORD)
    user.save()
    page = new_page(base_url=live_server.url)
    page.goto("/")
    page.locator("[name=username]").fill(user.username)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    return page


def test_three_economists_label_and_the_admin_reads_the_report_and_downloads_the_list(
    live_server, transactional_db, new_page, project, admin, run
):
    seats = [add_panelist(project, name, admin) for name in VOTES]
    top = set_top(run, len(CLASSES), None, admin)
    terms = dict(top.entries.order_by("term").values_list("term", "term__text"))
    for seat in seats:
        votes = dict(zip(terms, VOTES[str(seat)], strict=True))
        page = signed_in(new_page, live_server, seat.user)
        page.get_by_role("button", name="Continue").click()
        expect(page.locator("#progress-text")).to_have_text("0 of 6 labelled")
        for _ in terms:
            expect(page.locator("#stage mark").first).to_be_visible()
            page.keyboard.press(str(votes[term_on_screen(page)]))
        expect(page.get_by_role("heading", name="You have labelled every term")).to_be_visible()
        wait_until_saved(page)

    page = signed_in(new_page, live_server, admin)
    page.get_by_role("link", name="Economy").click()
    page.get_by_role("link", name="Reports").click()
    alpha = krippendorff.alpha(list(VOTES.values()), level_of_measurement="ordinal")
    expect(page.locator(".figure").first).to_contain_text(f"{alpha:.2f}")
    expect(page.locator("canvas").first).to_be_visible()

    page.get_by_role("link", name="Term list").click()
    page.locator(".downloads summary").click()
    with page.expect_download() as download:
        page.locator(".downloads").get_by_role("link", name="CSV").first.click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = {row["term"]: row for row in csv.DictReader(file)}
    for column, expected in (VOTES | {"class": CLASSES}).items():
        assert [int(rows[text][column]) for text in terms.values()] == expected
