import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from extraction.core.readers import limits
from extraction.core.texts import Text
from extraction.documents import add_texts, documents_of
from extraction.models import Document, Project
from tests.support.cast import client_of
from tests.support.documents import BANKS, DEBT, PICTURE, TAX, pdf, printed, scanned_pdf, zipped

TEXTS = "/projects/economy/texts/"
TWO_TEXTS = f'summary,notes\n"{DEBT}","{TAX}"\n'


@pytest.fixture
def browser(admin):
    return client_of(admin)


@pytest.fixture
def stored(project):
    add_texts(project, "domain", [Text("Χρέος.txt", DEBT), Text("Φόροι.txt", TAX)])
    add_texts(project, "reference", [Text("copy.txt", DEBT), Text("banks.txt", BANKS)])


def upload(browser, files, **fields):
    files = [SimpleUploadedFile(name, data) for name, data in files.items()]
    return browser.post(TEXTS + "upload/", {"corpus": "domain", "files": files, **fields})


def names(project, role="domain"):
    return [document.name for document in documents_of(project, role)]


def listed(response):
    return [row.record.name for row in response.context["table"].paginated_rows]


@pytest.mark.parametrize(
    ("name", "slug"), [("Φόροι του 2025", "foroi-tou-2025"), ("ECONOMY", "economy-2"), ("!!", "project")]
)
def test_a_new_project_gets_a_latin_address_and_opens_on_its_texts(browser, project, name, slug):
    assert browser.post("/new-project/", {"name": name}).url == f"/projects/{slug}/texts/"
    assert Project.objects.get(slug=slug).name == name


@pytest.mark.parametrize("name", ["", "Economy", "a\0b"])
def test_a_project_needs_a_name_of_its_own(browser, project, name):
    assert browser.post("/new-project/", {"name": name}).context["form"].errors
    assert Project.objects.count() == 1


def test_an_upload_says_what_became_of_each_file(browser, project):
    files = {"a.txt": DEBT.encode(), "b.txt": DEBT.encode("cp1253"), "scan.pdf": scanned_pdf()}
    report = upload(browser, files).json()
    assert report["counts"] == {"added": 1, "duplicates": 1, "shared": 0, "refused": 1, "partial": 0}
    assert report["notes"]["refused"][0].startswith("scan.pdf is a scan")
    assert names(project) == ["a.txt"]


def test_a_dropped_folder_keeps_its_paths_and_loses_its_litter(browser, project):
    files = {"a.txt": DEBT.encode(), ".DS_Store": b"\0"}
    assert upload(browser, files, paths="../laws/a.txt\nlaws/.DS_Store").json()["counts"]["refused"] == 0
    assert names(project) == ["laws/a.txt"]


def test_choosing_a_column_adds_only_the_table_that_was_waiting(browser, project):
    files = {"all.zip": zipped({"a.txt": BANKS, "news.csv": TWO_TEXTS})}
    (question,) = upload(browser, files).json()["questions"]
    assert question == {"name": "all.zip/news.csv", "file": 0, "columns": [["summary", DEBT], ["notes", TAX]]}
    report = upload(browser, files, text_column="notes", only=question["name"]).json()
    assert report["counts"] == {"added": 1, "duplicates": 0, "shared": 0, "refused": 0, "partial": 0}
    assert names(project) == ["all.zip/a.txt", "all.zip/news.csv #2"]


def test_an_upload_needs_a_corpus(browser, project):
    assert upload(browser, {"a.txt": b"text"}, corpus="other").status_code == 400


def test_economists_cannot_touch_the_texts(panel, stored):
    economist = client_of(panel[0].user)
    responses = [
        economist.get(TEXTS),
        economist.get(f"{TEXTS}{Document.objects.first().pk}/"),
        economist.post(TEXTS + "remove/", {"everything": "on"}),
        economist.post("/new-project/", {"name": "Mine"}),
        upload(economist, {"a.txt": b"text"}),
    ]
    assert {response.status_code for response in responses} == {403}


def test_a_document_is_shown_only_under_its_own_project(browser, stored, outsider):
    assert browser.get(f"/projects/other/texts/{Document.objects.first().pk}/").status_code == 404


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("sort=name", ["Φόροι.txt", "Χρέος.txt"]),
        ("sort=-words", ["Χρέος.txt", "Φόροι.txt"]),
        ("search=ΧΡΕΟΣ", ["Χρέος.txt"]),
        ("corpus=reference&shared=on", ["copy.txt"]),
        ("corpus=x&page=x&search=%00&sort=x&per_page=0", ["Φόροι.txt", "Χρέος.txt"]),
    ],
)
def test_the_list_is_sorted_searched_and_filtered(browser, stored, query, expected):
    assert listed(browser.get(f"{TEXTS}?{query}")) == expected


def test_the_page_shows_sizes_openings_limits_and_overlap(browser, stored, django_assert_max_num_queries):
    with django_assert_max_num_queries(16):
        page = browser.get(TEXTS).text
    for expected in ("2 documents · 23 words", TAX, "200 MB a file"):
        assert expected in page
    overlap = browser.get(TEXTS, headers={"HX-Request": "true", "HX-Target": "overlap"})
    assert "1 document is among both" in overlap.text


def test_a_long_preview_loses_and_cuts_no_word(browser, project):
    words = [f"λέξη{number}" for number in range(2500)]
    add_texts(project, "domain", [Text("long.txt", " ".join(words))])
    pages = [browser.get(f"{TEXTS}{Document.objects.get().pk}/?page={number}") for number in (1, 2, 3)]
    assert [word for page in pages for word in page.context["paragraphs"][0].split()] == words


def test_removal_takes_the_ticked_documents_only(browser, project, stored):
    ticked = [Document.objects.get(name="Χρέος.txt").pk, "x", "9" * 30]
    browser.post(TEXTS + "remove/", {"corpus": "domain", "document": ticked})
    browser.post(TEXTS + "remove/", {"corpus": "domain"})
    assert names(project) == ["Φόροι.txt"]


def test_removing_everything_keeps_to_the_filter(browser, project, stored):
    browser.post(TEXTS + "remove/", {"corpus": "reference", "shared": "on", "everything": "on"})
    assert (names(project, "reference"), len(names(project))) == (["banks.txt"], 2)


def test_the_server_takes_a_request_with_the_largest_archive(settings):
    assert settings.MAX_REQUEST_BYTES > (limits.MAX_ARCHIVE_MB + 1) * limits.MEGABYTE


def test_the_page_and_the_command_both_tell_of_scanned_pages(browser, project, tmp_path):
    mixed = pdf([printed(line, 20, 700 - 20 * row) for row, line in enumerate([DEBT, TAX, BANKS])], [PICTURE])
    report = upload(browser, {"law.pdf": mixed}).json()
    assert report["counts"] == {"added": 1, "duplicates": 0, "shared": 0, "refused": 0, "partial": 1}
    [note] = report["notes"]["partial"]
    assert "1 of 2 (p. 2)" in note
    (tmp_path / "law.pdf").write_bytes(mixed)
    said = io.StringIO()
    call_command("extract_terms", tmp_path / "law.pdf", "--project=other", "--min-count=1", stderr=said)
    assert note in said.getvalue()
