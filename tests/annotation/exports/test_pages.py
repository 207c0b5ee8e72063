import hashlib

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotation.exports.formats import FORMATS
from annotation.models import Label, Panelist
from tests.support.cast import client_of, label
from tests.support.files import change, csv_rows, exported
from tests.support.runs import term_of

ADMIN_PAGES = ["evaluated", "export", "thesaurus", "releases", "import-labels"]


def url(name, *args):
    return reverse(name, args=["economy", *args])


@pytest.fixture
def judged(project, panel, run):
    for text, value in {"χρέος": 1, "δημόσιο χρέος": 1, "τουρισμός": 3}.items():
        label(panel[0], term_of(project, text), value)
    return project


def test_only_admins_reach_the_list_and_only_members_a_workbook(judged, panel, admin, outsider):
    client_of(admin).post(url("releases"), {"name": "1.0"})
    member, stranger = client_of(panel[0].user), client_of(outsider)
    for address in [*map(url, ADMIN_PAGES), url("release", judged.releases.get().pk)]:
        assert (member.get(address).status_code, stranger.get(address).status_code) == (403, 404)
    for address in map(url, ["workbook", "workbook-download"]):
        assert (member.get(address).status_code, stranger.get(address).status_code) == (200, 404)


def test_pages_and_downloads_work_before_there_is_a_run(project, admin):
    client = client_of(admin)
    for address in [*map(url, ADMIN_PAGES), *(f"{url('export')}?format={name}" for name in FORMATS)]:
        assert client.get(address, follow=True).status_code == 200
    assert "no terms to release" in client.post(url("releases"), {"name": "1.0"}).text


@pytest.mark.parametrize("page", ["evaluated", "export", "thesaurus"])
def test_nonsense_in_the_address_is_ignored(judged, admin, page):
    nonsense = {"page": "9" * 30, "q": "\0", "class": "x", "words": "-1", "basis": "\0", "mark": "?"}
    assert client_of(admin).get(url(page), nonsense).status_code == 200


def test_a_download_follows_the_filters(judged, admin):
    response = client_of(admin).get(url("export"), {"class": "accepted", "words": 2, "format": "csv"})
    assert [row["term"] for row in csv_rows(response.getvalue())] == ["δημόσιο χρέος"]
    assert "economy-terms.csv" in response["Content-Disposition"]


def test_the_list_takes_few_queries(judged, admin, django_assert_max_num_queries):
    change(term_of(judged, "δάνειο"), merged_into=term_of(judged, "χρέος"))
    client = client_of(admin)
    for page in ("evaluated", "thesaurus"):
        with django_assert_max_num_queries(28):
            client.get(url(page))


@pytest.mark.parametrize("page", ["evaluated", "export", "thesaurus"])
def test_an_admin_on_the_panel_is_noted_as_having_seen_the_votes_shown(judged, admin, page):
    own = Panelist.objects.create(project=judged, user=admin)
    for text in ("δημόσιο χρέος", "δάνειο"):
        label(own, term_of(judged, text), 1)
    client_of(admin).get(url(page), {"q": "χρεος"})
    assert [str(vote.term) for vote in own.votes.exclude(shown_others_at=None)] == ["δημόσιο χρέος"]


def test_a_release_downloads_the_same_ever_after(judged, panel, admin):
    client, then = client_of(admin), {name: exported(judged, name) for name in FORMATS}
    client.post(url("releases"), {"name": "Έκδοση 1.0"})
    label(panel[1], term_of(judged, "χρέος"), 4)
    change(term_of(judged, "δημόσιο χρέος"), is_stopped=True)
    address = url("release", judged.releases.get().pk)
    assert {name: client.get(address, {"format": name}).getvalue() for name in FORMATS} == then
    assert hashlib.sha256(then["csv"]).hexdigest() in client.get(url("releases")).text
    assert "already a release" in client.post(url("releases"), {"name": "Έκδοση 1.0"}).text
    assert judged.events.filter(actor=admin, message__0__startswith="Froze").count() == 1


def test_only_the_file_that_was_previewed_is_stored(project, admin, run):
    def send(content, **fields):
        file = SimpleUploadedFile("labels.csv", content.encode())
        return client_of(admin).post(url("import-labels"), {"file": file, **fields})

    digest = send("term,anna\nφόρος,1\n").context["digest"]
    send("term,anna\nφόρος,2\n", confirm=digest)
    assert not Label.objects.exists()
    assert not project.panel.exists()
    send("term,anna\nφόρος,1\n", confirm=digest)
    assert Label.objects.get().choice == 1
