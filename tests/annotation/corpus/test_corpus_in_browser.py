import pytest
from playwright.sync_api import expect

from extraction.core.readers import limits
from extraction.core.texts import Text
from extraction.documents import add_texts, documents_of
from tests.support.browser import PHONE, accessibility_violations
from tests.support.documents import BANKS, DEBT, TAX, scanned_pdf, zipped

DROP = """(zone, [name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    zone.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


@pytest.fixture
def page(page_of, admin, project):
    page = page_of(admin)
    page.goto("/projects/economy/texts/")
    return page


def choose(page, files, corpus="domain"):
    payloads = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    page.wait_for_load_state()  # The page shows before its script listens for files.
    page.set_input_files(f"[data-corpus={corpus}] [name=files]", payloads)


def test_an_admin_goes_from_no_project_to_a_corpus(page_of, admin):
    page = page_of(admin)
    page.goto("/new-project/")
    assert accessibility_violations(page) == []
    page.get_by_label("Name").fill("Φόροι")
    page.get_by_role("button", name="Create the project").click()
    expect(page.get_by_text("There are no texts yet")).to_be_visible()

    archive = zipped({"<img src=x>.txt": TAX, "again.txt": DEBT, "scan.pdf": scanned_pdf()})
    choose(page, {"debt.txt": DEBT.encode("cp1253"), "laws.zip": archive})
    expect(page.locator("#intake")).to_contain_text("laws.zip/scan.pdf is a scan")
    expect(page.locator(".tally")).to_contain_text("Added: 2 Already here: 1")
    expect(page.locator("#domain-size")).to_have_text("2 documents · 23 words")
    expect(page.get_by_role("button", name="Next: find the terms")).to_be_visible()
    assert accessibility_violations(page) == []

    page.get_by_role("link", name="laws.zip/<img src=x>.txt").click()
    expect(page.locator(".prose")).to_have_text(TAX)
    assert accessibility_violations(page) == []


def test_a_text_dropped_on_both_corpora_is_pointed_out(page):
    for corpus in ("domain", "reference"):
        page.locator(f"[data-corpus={corpus}]").evaluate(DROP, ["debt.txt", DEBT])
        expect(page.locator(f"#{corpus}-size")).to_contain_text("1 document")
    expect(page.locator("#library")).to_contain_text("1 document is among both")


def test_a_folder_of_many_files_arrives_whole(page, project, tmp_path):
    for number in range(120):
        (tmp_path / f"{number:03}.txt").write_text(f"{DEBT} {number}", encoding="utf-8")
    page.set_input_files("[data-corpus=domain] [name=folder]", tmp_path)
    expect(page.locator("[data-status]")).to_have_text("Finished")
    assert [d.name for d in documents_of(project, "domain")] == [
        f"{tmp_path.name}/{number:03}.txt" for number in range(120)
    ]


def test_tables_with_the_same_columns_ask_once_which_is_the_text(page):
    table = 'summary,notes\n"{}","{}"\n'.format
    page.set_viewport_size(PHONE)
    choose(page, {"a.csv": table(DEBT, TAX).encode(), "b.zip": zipped({"b.csv": table(DEBT, BANKS)})})
    expect(page.locator(".question")).to_contain_text("a.csv, b.zip/b.csv")
    assert accessibility_violations(page) == []
    page.get_by_label("notes").check()
    page.get_by_role("button", name="Use this column").click()
    expect(page.locator(".opening")).to_have_text([BANKS, TAX])
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_file_past_its_limit_is_not_sent_and_the_rest_are(page, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_MB", 1)
    page.reload()
    choose(page, {"large.txt": b" " * (2**20 + 1), "debt.txt": DEBT.encode()})
    expect(page.locator("#intake")).to_contain_text("large.txt is too large to upload")
    expect(page.locator("#domain-size")).to_contain_text("1 document")


def test_a_lost_connection_names_the_file(page):
    page.context.set_offline(True)
    choose(page, {"debt.txt": DEBT.encode()})
    expect(page.locator("#intake")).to_contain_text("debt.txt did not get through")
    expect(page.locator("[data-status]")).to_have_text("Finished")


def test_an_expired_sign_in_is_explained(page):
    page.context.clear_cookies(name="sessionid")
    choose(page, {"debt.txt": DEBT.encode()})
    expect(page.locator("#intake")).to_contain_text("because you are signed out")


def test_a_document_is_found_ticked_and_removed_after_a_question(page, project):
    add_texts(project, "domain", [Text("Χρέος.txt", DEBT), Text("Φόροι.txt", TAX)])
    page.reload()
    page.get_by_label("Search by name").fill("φοροι")
    expect(page.locator(".opening")).to_have_text([TAX])
    page.get_by_label("Φόροι.txt").check()
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("button", name="Remove the ticked ones").click()
    assert documents_of(project, "domain").count() == 2
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove the ticked ones").click()
    expect(page.locator(".opening")).to_have_text([DEBT])
