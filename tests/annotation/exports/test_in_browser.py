from pathlib import Path

from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.support.browser import accessibility_violations
from tests.support.cast import label
from tests.support.files import change, csv_rows, votes_in
from tests.support.runs import term_of


def test_an_admin_imports_filters_downloads_and_freezes(page_of, project, admin, run, tmp_path):
    page, path = page_of(admin), tmp_path / "labels.csv"
    page.goto("/projects/economy/list/import/")
    path.write_text("term,anna\n<b>χρέος</b>,1\n", "utf-8")
    page.set_input_files("#file", path)
    expect(page.locator(".problems")).to_contain_text("Row 2 The term “<b>χρέος</b>” is unknown")
    path.write_text("term,anna\nχρέος,1\nδημόσιο χρέος,2\nδάνειο,4\nτουρισμός,3\n", "utf-8")
    with page.expect_file_chooser() as chooser:
        page.click("#file")
    chooser.value.set_files(path)
    expect(page.get_by_text("New on the panel: anna.")).to_be_visible()
    assert accessibility_violations(page) == []
    page.get_by_role("button", name="Save these labels").click()
    expect(page.get_by_text("The file was imported.")).to_be_visible()
    change(term_of(project, "δάνειο"), merged_into=term_of(project, "χρέος"))

    page.get_by_role("link", name="Evaluated list").click()
    page.wait_for_load_state()
    page.get_by_label("Class").select_option("accepted")
    expect(page.get_by_role("status")).to_have_text("2 terms")
    expect(page.locator("tbody").get_by_text("Conflicting votes")).to_be_visible()
    page.locator(".downloads summary").click()
    assert accessibility_violations(page) == []
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV For any").click()
    assert {row["term"] for row in csv_rows(Path(download.value.path()).read_bytes())} == {
        "χρέος",
        "δημόσιο χρέος",
    }

    page.get_by_role("link", name="Thesaurus", exact=True).click()
    expect(page.locator(".thesaurus li li a")).to_have_text("δημόσιο χρέος")
    assert accessibility_violations(page) == []

    page.get_by_role("link", name="Releases").click()
    page.get_by_label("Name of the release").fill("1.0")
    page.get_by_role("button", name="Freeze").click()
    expect(page.locator(".release a")).to_have_count(6)
    assert accessibility_violations(page) == []


def test_an_economist_labels_in_a_workbook(page_of, project, panel, run, tmp_path):
    page, path = page_of(panel[0].user), tmp_path / "mine.xlsx"
    page.goto("/projects/economy/labels/workbook/")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the workbook").click()
    download.value.save_as(path)
    book = load_workbook(path)
    first, second = book.active["A2"].value, book.active["A3"].value
    book.active["B2"] = book.active["B3"] = 1
    book.save(path)
    label(panel[0], term_of(project, second), 4)

    page.set_input_files("#file", path)
    expect(page.locator("#preview tbody tr").first).to_contain_text("The site’s is newer, and stays")
    assert accessibility_violations(page) == []
    page.get_by_role("button", name="Save these labels").click()
    expect(page.get_by_text("The file was imported.")).to_be_visible()
    assert votes_in(project) == {(first, "economist1"): 1, (second, "economist1"): 4}
