import numpy as np
import pytest

from extraction.core import scores
from extraction.core.messages import InputError
from extraction.core.result import Kind, Measure, Method, Pattern
from extraction.core.texts import Text
from tests.support.extraction import column, run, tagged


def paper(domain, **options):
    return run(domain, method=Method.PAPER, **options)


def phrases(result):
    return {lemmas for lemmas in result.candidates.lemmas if " " in lemmas}


def test_the_papers_nested_count_example():
    abc = "άλφα//NOUN/Nom βήτα//NOUN/Gen γάμα//NOUN/Gen"
    cbd = "γάμα//NOUN/Nom βήτα//NOUN/Gen δέλτα//NOUN/Gen"
    result = paper([tagged(*[abc] * 3, *[cbd] * 4)])
    assert column(result, by="lemmas") == {
        "άλφα βήτα": 3,
        "γάμα βήτα": 7,
        "βήτα δέλτα": 4,
        "άλφα": 3,
        "βήτα": 7,
        "γάμα": 7,
        "δέλτα": 4,
    }
    assert result.domain_total == 35


def test_a_genitive_stays_with_its_noun_and_the_article_is_dropped():
    result = paper(
        "Αποφασίστηκε η αύξηση του κεφαλαίου. Έγινε αύξηση κεφαλαίου. Μίλησε για την αύξηση κεφαλαίου."
    )
    assert column(result) == {"αύξηση": 3, "κεφάλαιο": 3, "αύξηση κεφαλαίου": 3}
    assert column(result, "forms")["αύξηση κεφαλαίου"] == "αύξηση κεφαλαίου|αύξηση του κεφαλαίου"


def test_a_prepositional_phrase_is_a_phrase_of_its_own():
    assert phrases(paper("Αυξήθηκαν τα κέρδη προ φόρων από τις νέες πωλήσεις.")) == {"νέος πώληση"}


def test_negation_and_adverbs_are_dropped_from_a_phrase():
    text = tagged(
        "νέο/νέος/ADJ/Nom μη//PART πλήρως//ADV εξυπηρετούμενο/εξυπηρετούμενος/ADJ/Nom δάνειο//NOUN/Nom"
    )
    assert phrases(paper([text])) == {"νέος εξυπηρετούμενος", "εξυπηρετούμενος δάνειο"}


def test_coordination_is_split_into_simple_phrases():
    result = paper("Αυξήθηκαν οι άμεσοι φόροι, οι ασφαλιστικές εισφορές, τα τέλη και οι δασμοί.")
    assert phrases(result) == {"άμεσος φόρος", "ασφαλιστικός εισφορά"}


def test_adjectives_count_alone_and_on_either_side_of_the_noun():
    before, after = "τραπεζικός//ADJ/Nom λογαριασμός//NOUN/Nom", "λογαριασμός//NOUN/Nom τραπεζικός//ADJ/Nom"
    result = paper([tagged(before, after, after)])
    assert column(result) == {"τραπεζικός": 3, "λογαριασμός": 3, "τραπεζικός λογαριασμός": 3}


def test_both_orders_of_two_nouns_go_to_the_commoner_reading():
    text = "Χρειάζεται κεφάλαιο κίνησης.\n" * 2 + "Επιτρέπεται η κίνηση κεφαλαίων.\n" * 3
    result = paper(text)
    assert column(result, by="key") == {"κεφάλαιο": 5, "κίνηση": 5, "κίνηση κεφάλαιο": 5}
    assert column(result, "text", by="key")["κίνηση κεφάλαιο"] == "κίνηση κεφαλαίων"


def test_the_reference_counts_both_orders_too():
    reference = [Text("reference", "Χρειάζεται κεφάλαιο κίνησης.\n" * 2)]
    result = paper("Επιτρέπεται η κίνηση κεφαλαίων.", reference=reference)
    assert column(result, "reference_count")["κίνηση κεφαλαίων"] == 2


def test_a_named_entity_keeps_its_order_and_its_capitals():
    result = paper("Το ανακοίνωσε η Επιτροπή Ελέγχου.\n" * 3 + "Έγινε ο έλεγχος της επιτροπής.\n" * 2)
    assert column(result)["Επιτροπή Ελέγχου"] == 3
    assert column(result)["έλεγχος της επιτροπής"] == 2
    assert column(result, "kind")["Επιτροπή Ελέγχου"] is Kind.NAME


def test_a_fragment_shows_its_commonest_span():
    result = paper("Εγκρίθηκε η αύξηση του μετοχικού κεφαλαίου.")
    assert column(result, "pattern")["αύξηση του μετοχικού"] is Pattern.FRAGMENT


def test_totals_are_taken_before_the_minimum_count():
    text = "Ο φόρος αυξήθηκε. Ο φόρος μειώθηκε. Το δημόσιο χρέος έπεσε."
    result = paper(text, min_count=2)
    assert (result.candidates.text, result.domain_total) == (["φόρος"], 5)


@pytest.fixture(scope="module")
def mixed():
    domain = (
        "Ο φόρος αυξήθηκε.\n" * 200
        + "Το σχολείο έκλεισε.\n" * 80
        + "Το νησί είναι εκεί. Ο δασμός έπεσε.\n" * 2
    )
    return paper(domain, smoothing=0.25)


@pytest.mark.parametrize("method", list(Method))
def test_without_smoothing_a_candidate_that_the_reference_lacks_drops_out(method):
    domain = "Ο φόρος αυξήθηκε.\n" * 20 + "Το σχολείο έκλεισε.\n" * 80 + "Το νησί είναι εκεί.\n"
    result = run(domain, method=method, smoothing=0)
    found = result.candidates
    assert (found.text, found.passes.tolist()) == (["σχολείο", "νησί"], [True, False])
    assert found.rf[0] == pytest.approx((80 / 101) / (50 / result.reference_total))
    assert found.llr.tolist() == found.llr_unsmoothed.tolist()
    assert result.rankings[Measure.FREQUENCY].tolist() == [0, 1]
    assert result.occurrences[found.first_occurrence[1]]["start"] == domain.index("νησί")
    assert "leaves those out" in str(result.warnings[0])


def test_without_smoothing_corpora_that_share_nothing_are_refused():
    with pytest.raises(InputError, match="Raise λ"):
        paper("Ο φόρος αυξήθηκε.", smoothing=0)


def test_scores_come_from_smoothed_counts_and_raw_counts_are_shown(mixed):
    found, totals = mixed.candidates, (mixed.domain_total, mixed.reference_total)
    assert (found.text[0], found.domain_count[0], found.reference_count[0]) == ("φόρος", 200, 0)
    assert found.rf[0] == pytest.approx((200.25 / totals[0]) / (0.25 / totals[1]))
    assert found.llr[0] == scores.log_likelihood(np.array([200.25]), np.array([0.25]), *totals)[0]
    assert np.isnan([found.rf_unsmoothed[0], found.llr_unsmoothed[0]]).all()


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        (Measure.RUN, ["φόρος", "σχολείο"]),
        (Measure.FREQUENCY, ["φόρος", "σχολείο", "δασμός", "νησί"]),
        (Measure.IN_BOTH, ["σχολείο"]),
        (Measure.LLR_UNSMOOTHED, ["σχολείο"]),
        (Measure.NON_TERMS, ["νησί"]),
    ],
)
def test_each_figure_of_the_paper_has_its_ranking(mixed, measure, expected):
    assert [mixed.candidates.text[row] for row in mixed.rankings[measure]] == expected
