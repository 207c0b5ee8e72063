import pytest
from django.core.management import call_command
from lxml import html

from annotation.curation.wording import reword
from annotation.models import Panelist, Vote
from extraction.runs import delete_run
from tests.support.cast import client_of, label, make_term
from tests.support.curation import CURATION, act, address, evaluated, let_the_worker_catch_up, trail
from tests.support.runs import run_again, term_of

LISTS = ["", "merged/", "flagged/", "stop-list/", "added/"]


@pytest.fixture
def debt(project, run):
    return term_of(project, "δημόσιο χρέος")


def test_the_page_tells_all_about_a_term(client, project, panel, debt):
    label(panel[0], debt, 1)
    run_again(project)
    page = client.get(address("term", debt))
    shown = page.context
    assert "δημόσιου χρέους" in shown["entry"].forms
    assert len(shown["uses"]) == 5
    assert next((share.document_name, share.uses) for share in shown["shares"]) == ("budget.txt", 3)
    assert [(run.number, row.domain_count) for run, row in shown["history"]] == [(2, 5), (1, 5)]
    assert [term.text for term in shown["relatives"].broader] == ["χρέος"]
    assert "The general texts never use it" in page.text
    assert "economist1" in page.text
    assert debt in client.get(address("term", term_of(project, "χρέος"))).context["relatives"].longer


def test_the_concordance_has_the_general_texts_too(client, project):
    page = client.get(
        address("term", term_of(project, "νησί")), {"general": 1}, headers={"HX-Request": "true"}
    )
    assert {use.document_name for use in page.context["uses"]} == {"island.txt", "theatre.txt"}
    assert "<h1" not in page.text


def test_a_term_that_no_run_found_has_a_page(client, project):
    assert "has no rank" in client.get(address("term", make_term(project, "μέρισμα"))).text


def test_the_wording_is_audited_exported_and_outlives_a_run(client, project, debt, tmp_path):
    wording = {"text": " Δημόσιο  Χρέος", "definition": "Ό,τι χρωστά το κράτος.", "english": "public debt"}
    for _double_click in range(2):
        client.post(address("term", debt), wording)
    run_again(project)
    assert len(trail(project)) == 3
    call_command("export_terms", "--project=economy", f"--output={tmp_path / 'terms.csv'}")
    [row] = [line for line in (tmp_path / "terms.csv").read_text().splitlines() if "public debt" in line]
    assert "Δημόσιο Χρέος" in row
    assert "Ό,τι χρωστά το κράτος." in row


def test_an_emptied_dictionary_form_goes_back_to_the_runs(client, debt):
    client.post(address("term", debt), {"text": "Δημόσιο Χρέος"})
    client.post(address("term", debt), {"text": "", "initial-text": "Δημόσιο Χρέος"})
    debt.refresh_from_db()
    assert (debt.text, debt.is_corrected) == ("δημόσιο χρέος", False)


def test_an_overlong_definition_is_refused_but_not_lost(client, project, debt):
    page = client.post(address("term", debt), {"text": debt.text, "definition": "λέξη " * 2000})
    assert "errorlist" in page.text
    assert "λέξη λέξη" in page.text
    assert not evaluated(project)[debt.text].definition


def test_the_search_finds_terms_by_their_corrected_form(client, project, debt):
    client.post(address("term", debt), {"text": "κρατικό χρέος"})
    found = client.get(address("possible-variants", term_of(project, "χρέος")), {"q": "ΚΡΑΤΙΚΟ"})
    assert f'?other={debt.pk}" lang="el">κρατικό χρέος<' in found.text


def test_economists_can_neither_see_nor_curate(panel, debt):
    economist = client_of(panel[0].user)
    pages = [address("term", debt), *(CURATION + page for page in LISTS)]
    assert {economist.get(page).status_code for page in pages} == {403}
    assert act(economist, "stop-term", debt).status_code == 403


@pytest.mark.parametrize("page", ["term", "", "flagged/", "merged/"])
def test_an_admin_on_the_panel_counts_as_having_seen_the_votes(client, admin, project, panel, page):
    seat = Panelist.objects.create(project=project, user=admin)
    main, variant = term_of(project, "εταιρεία"), term_of(project, "εταιρία")
    label(seat, main, 1)
    label(panel[0], variant if page == "merged/" else main, 5)
    if page == "merged/":
        client.post(address("merge", main), {"variant": variant.pk})
    let_the_worker_catch_up()
    client.get(address("term", main) if page == "term" else CURATION + page)
    assert Vote.objects.get(panelist=seat, term=main).shown_others_at


def test_no_page_asks_once_for_each_term(client, project, panel, debt, django_assert_max_num_queries):
    let_the_worker_catch_up()
    terms = list(project.terms.exclude(pk=debt.pk).order_by("pk"))
    for term in terms[:8]:
        label(panel[0], term, 5)
    for term in terms[8:16]:
        client.post(address("merge", debt), {"variant": term.pk})
    client.post(f"{CURATION}added/", {"terms": "μέρισμα\nτόκος\nεισφορά"})
    for page in LISTS:
        with django_assert_max_num_queries(24):
            client.get(CURATION + page)
    with django_assert_max_num_queries(50):
        client.get(address("term", debt))


def test_a_page_left_open_saves_only_what_was_changed_on_it(client, admin, debt):
    [form] = html.fromstring(client.get(address("term", debt)).text).find_class("wording-form")
    reword(debt, admin, text="κρατικό χρέος", definition="Ό,τι χρωστά το κράτος.")
    client.post(address("term", debt), dict(form.form_values()) | {"english": "public debt"})
    debt.refresh_from_db()
    assert (debt.text, debt.english) == ("κρατικό χρέος", "public debt")
    assert debt.definition == "Ό,τι χρωστά το κράτος."


def test_a_term_whose_runs_are_deleted_shows_its_forms_and_an_example(client, panel, run, debt):
    label(panel[0], debt, 1)
    delete_run(run, None)
    page = client.get(address("term", debt)).text
    assert "δημόσιο χρέος · δημόσιου χρέους" in page
    assert ".txt</cite>" in page
