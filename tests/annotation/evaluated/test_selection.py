import pytest

from annotation.evaluated import ACCEPTED, Filters, Selection, entries_of
from extraction.documents import add_texts, documents_of
from extraction.models import Project
from tests.support.cast import label, make_term
from tests.support.files import change, decide, list_rows
from tests.support.runs import DOMAIN, run_again, term_of, texts

pytestmark = pytest.mark.usefixtures("run")


def listed(project, **filters):
    selection = Selection(project, Filters(**filters))
    return {entry.text: entry for entry in entries_of(project, selection.ids.tolist(), selection.merges)}


def test_it_lists_the_passing_candidates_best_first(project, run):
    assert [entry.scores.rank for entry in listed(project).values()] == list(range(1, run.passing_count + 1))


def test_a_candidate_that_fails_the_filters_is_listed_once_it_is_judged(project, panel):
    assert "νησί" not in listed(project)
    label(panel[0], term_of(project, "νησί"), 4)
    assert listed(project)["νησί"].relevance == 4


def test_added_terms_come_last_and_stopped_terms_are_out(project, panel):
    change(make_term(project, "σκιώδης οικονομία"), is_added=True)
    label(panel[0], change(term_of(project, "φόρος"), is_stopped=True), 1)
    assert list(listed(project))[-1] == "σκιώδης οικονομία"
    assert list(listed(project, mark="added")) == ["σκιώδης οικονομία"]
    assert "φόρος" not in listed(project)


def test_a_labelled_term_that_the_run_no_longer_finds_stays_with_an_example(project, panel):
    label(panel[0], term_of(project, "ανεργία"), 1)
    documents_of(project, "domain").filter(name="labour.txt").update(removed_at=project.created_at)
    add_texts(project, "domain", texts({"more.txt": DOMAIN["banks.txt"][:2]}))
    run_again(project)
    project = Project.objects.get(pk=project.pk)
    row = list_rows(project, mark="not_found")["ανεργία"]
    assert (row["status"], row["rank"], row["class"], row["example_source"]) == (
        "not_found",
        "",
        "1",
        "labour.txt",
    )
    assert "ανεργία" in row["example"]
    assert "κατώτατος μισθός" not in listed(project)


def test_filters_choose_by_class_basis_length_and_search(project, panel):
    for seat in panel:
        label(seat, term_of(project, "δημόσιο χρέος"), 1)
    label(panel[0], term_of(project, "δάνειο"), 2)
    label(panel[0], term_of(project, "τουρισμός"), 3)
    assert set(listed(project, classes=ACCEPTED)) == {"δημόσιο χρέος", "δάνειο"}
    assert set(listed(project, basis="unanimous")) == {"δημόσιο χρέος"}
    assert set(listed(project, basis="judged", words=1)) == {"δάνειο", "τουρισμός"}
    assert set(listed(project, search="ΧΡΕΟΣ δημοσ", basis="judged")) == {"δημόσιο χρέος"}
    assert set(listed(project)) - set(listed(project, basis="unjudged")) == set(
        listed(project, basis="judged")
    )


def test_search_finds_a_corrected_form_and_a_merged_variant(project):
    change(term_of(project, "δάνειο"), text="δάνεια", folded="δανεια", is_corrected=True)
    change(term_of(project, "πληθωρισμός"), merged_into=term_of(project, "ανεργία"))
    assert list(listed(project, search="Δάνεια")) == ["δάνεια"]
    assert list(listed(project, search="πληθωρισμ")) == ["ανεργία"]


@pytest.fixture
def pair(project):
    return term_of(project, "δημόσιο χρέος"), term_of(project, "δάνειο")


def test_a_merge_adds_the_counts_and_pools_the_votes(project, panel, pair):
    apart = listed(project)
    label(panel[0], pair[0], 1)
    label(panel[1], pair[1], 1)
    label(panel[2], pair[1], 1)
    change(pair[1], merged_into=pair[0])
    merged = listed(project, classes=ACCEPTED, basis="unanimous")["δημόσιο χρέος"]
    assert merged.scores.domain_count == sum(apart[term.text].scores.domain_count for term in pair)
    assert (len(merged.votes), merged.has_conflict) == (3, False)
    assert "δάνειο" in merged.forms
    assert "δάνειο" not in listed(project)


def test_a_person_who_voted_two_ways_is_a_conflict_and_counts_once(project, panel, pair):
    for seat in panel:
        label(seat, pair[0], 1)
    label(panel[0], pair[1], 4)
    change(pair[1], merged_into=pair[0])
    [merged] = listed(project, mark="conflict").values()
    assert (merged.value, merged.basis) == (1, "provisional")
    assert [member.votes[panel[0].pk] for member in merged.members] == [1, 4]
    assert listed(project, classes=frozenset({4})) == {}


def test_a_decision_on_the_main_term_outranks_one_on_a_variant(project, admin, pair):
    change(pair[1], merged_into=pair[0])
    decide(pair[1], 3, admin)
    assert listed(project)["δημόσιο χρέος"].value == 3
    decide(pair[0], 2, admin)
    decide(pair[1], 4, admin)
    assert listed(project)["δημόσιο χρέος"].value == 2


def test_a_long_list_reads_the_same_as_a_short_one(project, panel, pair, monkeypatch):
    label(panel[0], pair[1], 2)
    label(panel[0], term_of(project, "νησί"), 4)
    change(pair[1], merged_into=pair[0])
    short = listed(project)
    monkeypatch.setattr("annotation.outcomes.BATCH", 1)
    assert listed(project) == short
