import pytest

from annotation.curation.wording import reword
from annotation.models import Vote
from annotation.views.runs import candidates
from extraction.core.folding import fold
from extraction.core.result import Parameters
from extraction.core.texts import Text
from extraction.documents import add_texts
from extraction.runs import begin_run
from tests.support.cast import client_of, label
from tests.support.runs import run_again, term_of

URL = "/projects/economy/candidates/"


@pytest.fixture
def listed(admin):
    client = client_of(admin)
    return lambda **query: [row.record for row in client.get(URL, query).context["table"].page]


def texts(records):
    return {record.text for record in records}


@pytest.mark.parametrize("search", ["φόρος", "ΦΟΡΟΣ", "φοροσ", " Φορος "])
def test_search_ignores_case_accents_and_final_sigma(run, listed, search):
    assert texts(listed(search=search)) == {"φόρος", "φόρος εισοδήματος"}


@pytest.mark.parametrize("search", ["α", "ος", "χρεος δημ", "σφ", "%", "_", "ά" * 5000, "😀"])
def test_search_finds_exactly_the_terms_that_hold_every_word(run, listed, search):
    words = fold(search).split()
    expected = {each.text for each in run.candidates.all() if all(word in fold(each.text) for word in words)}
    assert texts(listed(search=search)) == expected


def test_search_finds_a_term_by_its_corrected_form(project, run, admin, listed):
    reword(term_of(project, "στεγαστικό δάνειο"), admin, text="ενυπόθηκο δάνειο")
    assert [each.term.text for each in listed(search="ενυποθηκο")] == ["ενυπόθηκο δάνειο"]


@pytest.mark.parametrize("sign", ["", "-"])
@pytest.mark.parametrize(
    "name", ["rank", "text", "domain_count", "reference_count", "document_count", "rf", "llr"]
)
def test_pages_follow_each_order_with_ties_by_rank(run, listed, monkeypatch, name, sign):
    monkeypatch.setattr(candidates, "TERMS_A_PAGE", 10)
    everything = list(run.candidates.order_by("rank"))
    value = (lambda each: fold(each.text)) if name == "text" else (lambda each: getattr(each, name))
    pages = range(1, (len(everything) + 9) // 10 + 1)
    shown = [record for page in pages for record in listed(sort=sign + name, page=page)]
    assert shown == sorted(everything, key=value, reverse=bool(sign))


def test_filters_by_length_passing_and_kind(project, corpora, listed):
    add_texts(project, "domain", [Text("vat", "Ο ΦΠΑ αυξήθηκε πέρυσι. Φέτος ο ΦΠΑ μειώθηκε.")])
    run = run_again(project)
    assert texts(listed(length="2", search="φορος")) == {"φόρος εισοδήματος"}
    assert texts(listed(length="1", search="φορος")) == {"φόρος"}
    assert texts(listed(kind="acronym")) == {"ΦΠΑ"}
    assert len(listed(passes="yes")) == min(run.passing_count, candidates.TERMS_A_PAGE)
    assert "νησί" in texts(listed(passes="no")) - texts(listed(passes="yes"))


def test_filters_by_class(project, panel, run, listed):
    label(panel[0], term_of(project, "φόρος"), 1)
    label(panel[0], term_of(project, "δάνειο"), 1)
    label(panel[1], term_of(project, "δάνειο"), 2)
    assert texts(listed(choice="1")) == {"φόρος"}
    assert texts(listed(choice="unsettled")) == {"δάνειο"}
    assert texts(listed(choice="4")) == set()
    assert texts(listed()) - texts(listed(choice="none")) == {"φόρος", "δάνειο"}


def test_an_admin_on_the_panel_who_sees_a_class_has_seen_the_others(project, panel, run):
    user = panel[0].user
    user.is_superuser = True
    user.save()
    for seat in panel:
        label(seat, term_of(project, "φόρος"), 1)
    client_of(user).get(URL)
    assert [vote.panelist for vote in Vote.objects.exclude(shown_others_at=None)] == [panel[0]]


def test_the_table_shows_what_curation_did(project, run, admin):
    terms = project.terms
    terms.filter(text="επιτόκιο").update(text="επιτόκια δανεισμού", is_corrected=True)
    terms.filter(text="δάνειο").update(is_stopped=True)
    terms.filter(text="χρέος").update(merged_into=term_of(project, "δημόσιο χρέος"))
    client = client_of(admin)
    for search, shown in {
        "επιτόκιο": "επιτόκια δανεισμού",
        "δάνειο": "On the stop",
        "χρέος": "Merged",
    }.items():
        assert shown in client.get(URL, {"search": search}).text


def test_an_earlier_run_can_be_shown_but_not_an_unfinished_one(project, run, listed):
    second = run_again(project, Parameters(min_count=4))
    third = begin_run(project, Parameters())
    assert {record.run_id for record in listed(run=run.number)} == {run.pk}
    assert {record.run_id for record in listed(run=third.number)} == {second.pk}


@pytest.mark.parametrize("value", ["x", "\0", "9" * 40, "-", "kind", "rank,rf", ""])
def test_nonsense_is_passed_over(run, listed, value):
    names = ["page", "per_page", "sort", "length", "kind", "passes", "choice", "run"]
    assert len(listed(**dict.fromkeys(names, value))) == run.candidate_count


def test_a_page_takes_few_queries(run, admin, django_assert_max_num_queries):
    client = client_of(admin)
    client.get(URL, {"sort": "rf", "search": "α"})
    with django_assert_max_num_queries(10):
        assert client.get(URL, {"sort": "rf", "search": "α"}).status_code == 200


def test_before_any_run_the_page_points_to_the_runs(project, admin):
    assert "no candidates yet" in client_of(admin).get(URL).text
