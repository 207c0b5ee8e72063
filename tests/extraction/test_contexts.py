import pytest
from django.core.paginator import Paginator

from extraction import contexts
from extraction.core.texts import Text
from extraction.documents import add_texts
from extraction.models import OccurrenceBlock, Page
from tests.support.runs import DOMAIN, run_again


def candidate_of(run, text):
    return run.candidates.get(text=text)


def test_excerpts_come_from_different_documents_first(run):
    debt = candidate_of(run, "δημόσιο χρέος")
    excerpts = contexts.varied_excerpts([debt], count=3)[debt.term_id]
    assert {excerpt.document_name for excerpt in excerpts} == set(DOMAIN)


def test_excerpts_of_any_number_of_terms_take_three_queries(run, django_assert_max_num_queries):
    candidates = list(run.candidates.all())
    with django_assert_max_num_queries(3):
        found = contexts.varied_excerpts(candidates)
    assert [len(found[c.term_id]) for c in candidates] == [min(c.domain_count, 5) for c in candidates]


def test_excerpts_are_exact_across_the_edges_of_pages_and_blocks(monkeypatch, project):
    monkeypatch.setattr(Page, "LENGTH", 23)
    monkeypatch.setattr(OccurrenceBlock, "LENGTH", 3)
    contents = {name: "\n".join(paragraphs) for name, paragraphs in DOMAIN.items()}
    add_texts(project, "domain", [Text(*named) for named in contents.items()])
    for candidate in run_again(project).candidates.all():
        uses = contexts.Concordance(candidate, width=200)[:]
        assert len(uses) == candidate.domain_count
        for use in uses:
            assert contents[use.document_name][use.start : use.end] == use.match
            assert use.match in candidate.form_list
            assert use.text in DOMAIN[use.document_name]


def test_a_long_side_is_cut_after_a_whole_word(run):
    first = contexts.Concordance(candidate_of(run, "πλεόνασμα"), width=15)[:1][0]
    assert first.text == "…έκλεισε με πλεόνασμα."


def test_repeated_boilerplate_gives_way_to_new_wording(project):
    boilerplate = (
        "Σύμφωνα με όσα ορίζονται παραπάνω, το επιτόκιο ανακοινώνεται κάθε μήνα από την αρμόδια αρχή."
    )
    others = ["Χθες το επιτόκιο έπεσε.", "Κανείς δεν ξέρει αν το επιτόκιο θα ανέβει ξανά."]
    add_texts(project, "domain", [Text("law", "\n".join([boilerplate] * 3 + others))])
    rate = candidate_of(run_again(project), "επιτόκιο")
    shown = contexts.varied_excerpts([rate], count=3)[rate.term_id]
    assert {excerpt.text for excerpt in shown} == {boilerplate, *others}


def test_the_concordance_keeps_the_two_corpora_apart_and_pages(run):
    island = candidate_of(run, "νησί")
    assert {use.document_name for use in contexts.Concordance(island)[:]} == {"budget.txt", "labour.txt"}
    pages = Paginator(contexts.Concordance(island, reference=True), 4)
    assert pages.count == island.reference_count == 5
    assert [use.document_name for use in pages.page(2)] == ["theatre.txt"]


def test_the_paragraph_around_an_excerpt(run):
    surplus = candidate_of(run, "πλεόνασμα")
    use = contexts.Concordance(surplus, width=5)[:1][0]
    assert contexts.paragraph(surplus, use.document_id, use.start).text == DOMAIN["budget.txt"][0]


@pytest.mark.parametrize("start", [-1, 1, 10**30])
def test_no_paragraph_is_given_where_the_term_is_not(run, start):
    surplus = candidate_of(run, "πλεόνασμα")
    assert contexts.paragraph(surplus, run.sources.get(position=0).document_id, start) is None


def test_spread_lists_the_documents_that_use_a_term_most(run):
    shares = contexts.spread(candidate_of(run, "δημόσιο χρέος"))
    assert [share[1:] for share in shares] == [("budget.txt", 3), ("banks.txt", 1), ("labour.txt", 1)]


def test_longer_terms_contain_the_term(run):
    longer = [each.text for each in contexts.longer_terms(candidate_of(run, "χρέος"))]
    assert longer[0] == "δημόσιο χρέος"
    assert all("χρέο" in text and " " in text for text in longer)
