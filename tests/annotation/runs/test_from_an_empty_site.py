"""An admin who never opens a terminal, and the economist whom they invite."""

from playwright.sync_api import expect

from annotation.models import Label, Vote
from extraction.models import Project
from termsite.demo import SAMPLE
from tests.support.desk import press, term_on_screen, wait_until_saved
from tests.support.documents import zipped
from tests.support.runs import work_through_tasks


def bring_and_run(page, subject, number):
    archive = zipped({path.name: path.read_bytes() for path in (SAMPLE / "texts").glob(f"{subject}-*")})
    page.get_by_role("link", name="Texts", exact=True).click()
    page.wait_for_load_state()
    upload = {"name": f"{subject}.zip", "mimeType": "", "buffer": archive}
    page.set_input_files("[data-corpus=domain] [name=files]", upload)
    expect(page.locator("[data-status]")).to_have_text("Finished")
    page.get_by_role("button", name="Next: find the terms").click()
    page.get_by_role("button", name="Start the run").click()
    expect(page.get_by_text(f"Run {number} is under way")).to_be_visible()
    work_through_tasks()
    expect(page.get_by_text(f"Run {number} has finished")).to_be_visible()


def invite(admins_page, page, name):
    admins_page.get_by_role("link", name="Go to the panel").click()
    admins_page.get_by_label("Name of a new or existing user").fill(name)
    admins_page.get_by_role("button", name="Invite").click()
    page.goto(admins_page.locator("#new-link").input_value())
    for field in page.locator("[type=password]").all():
        field.fill("a long enough password")
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_labels_are_all_in_place_after_more_documents_and_a_second_run(admin, page_of, new_page, live_server):
    page, desk = page_of(admin), new_page(base_url=live_server.url)
    page.get_by_role("button", name="New project").click()
    page.get_by_label("Name").fill("Economy")
    page.get_by_role("button", name="Create the project").click()
    expect(page.get_by_text("There are no texts yet")).to_be_visible()
    bring_and_run(page, "banking", 1)

    invite(page, desk, "economist")
    desk.goto("/projects/economy/label/")
    given = {}
    for key in "12341234":
        given[term_on_screen(desk)] = int(key)
        press(desk, key)
    wait_until_saved(desk)
    assert len(given) == 8

    bring_and_run(page, "tax", 2)
    second = Project.objects.get().current_run
    assert (second.number, second.domain_document_count, Label.objects.count()) == (2, 6, 8)
    assert dict(Vote.objects.values_list("term", "value")) == given
    for value in range(1, 5):
        page.goto(f"/projects/economy/candidates/?choice={value}")
        found = second.candidates.filter(term__in=[term for term in given if given[term] == value])
        assert len(found) == 2
        expect(page.locator("tbody a")).to_have_text([each.text for each in found.order_by("rank")])
    desk.reload()
    assert term_on_screen(desk) not in given
