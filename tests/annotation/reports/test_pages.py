import csv
import io
from datetime import UTC, datetime

import pytest
from lxml import html

from annotation.models import Panelist, Round, Vote
from annotation.rounds import start_round
from tests.support.cast import client_of, seat
from tests.support.reports import publish_rankings, report_of, vote

ROOT = "/projects/economy/reports/"
PAGES = [
    "",
    "agreement/",
    "panellists/",
    "precision/",
    "comparison/",
    "learned/",
    "agreement/terms/",
    "precision/terms/",
]
FIELDS = "length stage learned first second classes period person depth run ranking states round coefficient"


def read(client, address):
    response = client.get(address if address.startswith("/") else ROOT + address)
    assert response.status_code == 200
    return html.fromstring(response.content.decode())


def listed(client, link):
    return read(client, link.get("href")).xpath("//tbody//a/text()")


def downloaded(client, address):
    return list(csv.DictReader(io.StringIO(client.get(ROOT + address).getvalue().decode("utf-8-sig"))))


@pytest.mark.parametrize("page", PAGES)
def test_only_admins_read_reports(page, admin_client, panel, outsider, judged):
    statuses = [each.get(ROOT + page).status_code for each in (client_of(panel[0].user), client_of(outsider))]
    assert statuses == [403, 404]
    assert admin_client.get(ROOT + page).status_code == 200


@pytest.mark.parametrize("page", PAGES)
def test_pages_open_before_any_run_and_before_any_label(page, admin_client, project):
    assert read(admin_client, page).xpath("//h1")
    publish_rankings(project, 3)
    assert not read(admin_client, page).xpath("//canvas")


@pytest.mark.parametrize("nonsense", ["x", "\0", "9" * 30, "-1", "1"])
def test_nonsense_in_the_address_is_no_error(nonsense, admin_client, judged):
    for page in PAGES:
        for fields in (FIELDS.split(), ["first_class", "depth", "page"], ["download"]):
            assert admin_client.get(ROOT + page, dict.fromkeys(fields, nonsense)).status_code in (200, 404)


def test_the_first_page_has_the_headline_and_the_chart(admin_client, project, judged):
    page = read(admin_client, "")
    alpha = report_of(project)["agreement"]["alpha_ordinal"]
    assert f"α = {alpha['value']:.3f}" in page.text_content()
    assert "between 11.7% and 95.0%" in page.text_content()
    assert len(page.xpath("//canvas")) == 1


def test_each_cell_of_a_confusion_matrix_links_to_its_terms(admin_client, judged):
    cells = read(admin_client, "panellists/").xpath("(//table[@class='matrix'])[2]//a")
    assert [len(listed(admin_client, cell)) for cell in cells] == [int(cell.text) for cell in cells]
    assert listed(admin_client, cells[3]) == ["όρος 14"]


def test_each_count_of_terms_on_the_agreement_page_links_to_that_many(admin_client, judged):
    links = read(admin_client, "agreement/").xpath("//td//a")
    counts = {link.get("href"): link for link in links}.values()
    assert len(counts) > 10
    assert [len(listed(admin_client, link)) for link in counts] == [
        int(link.text.split()[0]) for link in counts
    ]


def test_each_cell_of_a_precision_table_links_to_its_terms(admin_client, judged):
    links = read(admin_client, "").xpath("(//tbody/tr)[1]//a")
    assert [len(listed(admin_client, link)) for link in links] == [20, 14, 10, 4, 0, 4, 2]
    assert listed(admin_client, links[-1]) == ["όρος 19", "όρος 20"]


def test_precision_follows_the_chosen_length_person_and_class(admin_client, panel, judged):
    query = f"precision/?length=phrases&person={panel[2].pk}&classes=4&depth=10&download=figure-5"
    llr, frequency = downloaded(admin_client, query)
    assert (llr["series"], llr["value"], llr["footing"]) == ("LLR", "0.3", "counted")
    assert (frequency["value"], frequency["terms"]) == ("", "0")
    assert "economist3 · Phrases" in llr["note"]


def test_runs_are_compared_on_the_same_labels(admin_client, project, judged):
    publish_rankings(project, 120, first=11)
    rows = downloaded(admin_client, "comparison/?run=1&run=2&ranking=llr&depth=10&download=comparison")
    assert {row["series"]: row["value"] for row in rows} == {"Run 1: LLR": "1.0", "Run 2: LLR": "0.4"}


def test_a_name_never_becomes_markup(admin_client, project, panel, terms):
    vote([panel[0], seat(project, "<script>=1")], terms[:2], ["11", "44"])
    for page in PAGES:
        assert b"<script>=1" not in admin_client.get(ROOT + page).content


def test_one_button_queues_what_a_curve_lacks_once(admin_client, project, panel, terms):
    Round.objects.all().delete()
    vote(panel, terms[:4], ["111"] * 4)
    start_round(project, Round.Kind.POOLED, [terms[4].pk])
    start_round(project, Round.Kind.LEARNED, [terms[5].pk])
    project.terms.filter(pk=terms[6].pk).update(is_stopped=True)
    (form,) = read(admin_client, "comparison/?ranking=llr&depth=10").xpath("//*[@class='gap']/form")
    assert "Queue the 4 missing terms" in form.text_content()
    for _ in range(2):
        assert admin_client.post(form.action, dict(form.fields)).url.endswith("depth=10")
    queued = project.rounds.get(kind=Round.Kind.CURVE).entries.values_list("term__text", flat=True)
    assert set(queued) == {"όρος 6", "όρος 8", "όρος 9", "όρος 10"}
    assert not read(admin_client, "comparison/?ranking=llr&depth=10").xpath("//*[@class='gap']/form")


def test_only_an_admin_queues_and_is_never_sent_off_the_site(admin_client, project, panel, terms):
    address = ROOT + "precision/complete/"
    assert client_of(panel[0].user).post(address).status_code == 403
    assert admin_client.get(address).status_code == 405
    assert admin_client.post(address + "?ranking=x").status_code == 404
    assert admin_client.post(address, {"next": "//example.org/"}).url == ROOT


def test_an_admin_on_the_panel_is_named_and_their_later_labels_are_revisions(
    admin, admin_client, project, panel, terms
):
    own = Panelist.objects.create(project=project, user=admin)
    vote([own, panel[0]], terms[:2], ["12", "44"])
    assert "could see the others’ votes" in read(admin_client, "agreement/").text_content()
    read(admin_client, "agreement/terms/?classes=2")
    assert [each.term for each in Vote.objects.exclude(shown_others_at=None)] == [terms[0]]


def test_model_labelled_votes_are_marked_on_every_page_and_download(admin_client, panel, judged):
    Panelist.objects.filter(pk=panel[0].pk).update(is_model=True)
    for page in PAGES:
        assert "model-labelled" in read(admin_client, page).text_content()
    for address in ("?download=precision", "agreement/?download=over-time"):
        assert "model-labelled" in downloaded(admin_client, address)[0]["note"]


def test_the_stricter_panellist_is_pointed_out(admin_client, panel, terms):
    vote(panel, terms[:12], ["112", "224", "223", "334"] * 3)
    verdicts = read(admin_client, "panellists/").xpath("(//table)[1]/tbody/tr/td[last()]/text()")
    assert verdicts == ["More lenient", "More lenient", "Stricter"]


def test_learned_rounds_have_a_page_whose_cells_link_to_their_terms(admin_client, project, panel, terms):
    Round.objects.all().delete()
    start_round(project, Round.Kind.LEARNED, [term.pk for term in terms[50:54]])
    vote(panel, terms[50:53], ["111", "222", "444"])
    links = read(admin_client, "learned/").xpath("//tbody//a")
    assert [len(listed(admin_client, link)) for link in links] == [4, 3, 2, 1, 1, 0, 1, 0]
    assert "α is undefined" in read(admin_client, "agreement/").text_content()
    assert "α = 1.000" in read(admin_client, "agreement/?learned=1").text_content()


@pytest.mark.parametrize("page", PAGES)
def test_queries_do_not_grow_with_terms_people_or_rounds(
    page, admin_client, project, panel, terms, django_assert_max_num_queries
):
    vote([*panel, *(seat(project, f"guest{n}") for n in range(5))], terms[:60], ["11223344", "21114444"] * 30)
    for start in range(60, 110, 10):
        chosen = [term.pk for term in terms[start : start + 10]]
        start_round(project, Round.Kind.SAMPLE, chosen, first_rank=start, last_rank=120)
        start_round(project, Round.Kind.LEARNED, chosen)
    with django_assert_max_num_queries(26):
        read(admin_client, page)


def test_any_coefficient_can_be_followed_over_time_and_any_page_narrowed_to_a_period(
    admin_client, panel, terms
):
    vote(panel, terms[:2], ["110", "440"], made_at=datetime(2024, 3, 1, 10, tzinfo=UTC))
    vote(panel, terms[2:6], ["110", "120", "340", "430"], made_at=datetime(2024, 5, 1, 10, tzinfo=UTC))
    rows = downloaded(admin_client, "agreement/?coefficient=raw_agreement&download=over-time")
    assert [(row["value"], row["terms"]) for row in rows[:2]] == [("1.0", "2"), ("0.25", "4")]
    march = read(admin_client, "panellists/").xpath("//select[@name='period']/option/@value")[1]
    cells = read(admin_client, f"panellists/?period={march}").xpath("//table[@class='matrix']//a")
    assert sum(int(cell.text) for cell in cells) == 2
    assert listed(admin_client, cells[0]) == ["όρος 1"]


def test_a_curve_says_how_many_of_its_classes_are_provisional(admin_client, panel, judged):
    assert "4 terms count by their median vote" in read(admin_client, "").text_content()
    assert "median vote, which" not in read(admin_client, f"precision/?person={panel[0].pk}").text_content()


def test_a_comparison_warns_while_a_ranking_is_thinly_labelled(admin_client, judged):
    assert "flatter" in read(admin_client, "comparison/?ranking=run&ranking=llr").text_content()
    assert "flatter" not in read(admin_client, "comparison/?ranking=run&ranking=llr&depth=20").text_content()
