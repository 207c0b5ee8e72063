"""Each test sets two candidates side by side that differ in one respect."""

from extraction.core.result import Method, Pattern
from extraction.core.texts import Text
from tests.support.extraction import column, run, tagged

FILLER = "Τα παιδιά έπαιζαν στην αυλή.\n" * 300
REFERENCE = [Text("general", FILLER + "Η ώρα πέρασε.\nΗ μορφή άλλαξε.\n" * 60)]


def scores(domain):
    return column(run(domain, REFERENCE), "score")


def test_a_phrase_of_typical_words_outranks_one_of_everyday_words():
    score = scores("Έπεσε ο φόρος εισοδήματος.\nΆλλαξε η μορφή ώρας.\n" * 5)
    assert score["φόρος εισοδήματος"] > score["μορφή ώρας"]


def test_a_rare_word_gains_from_its_family():
    score = scores("Η φορολογία άλλαξε.\n" * 50 + "Η φορολόγηση άλλαξε.\nΗ ξενάγηση άλλαξε.\n" * 2)
    assert score["φορολόγηση"] > score["ξενάγηση"]


def test_a_term_that_more_documents_use_ranks_higher():
    texts = [Text(str(number), f"Ο δασμός έπεσε το {2000 + number}.") for number in range(4)]
    score = scores([*texts, Text("one", "Ο τόκος έπεσε.\n" * 4)])
    assert score["δασμός"] > score["τόκος"]


def test_a_word_that_stands_alone_outranks_one_that_always_needs_more():
    score = scores(
        "Ο δασμός έπεσε.\n" * 4 + "Ο ετήσιος συντελεστής έπεσε.\nΟ σταθερός συντελεστής έπεσε.\n" * 2
    )
    assert score["δασμός"] > score["συντελεστής"]


def test_a_phrase_that_is_never_complete_falls_below_a_rarer_one_that_is():
    longer = "Έκλεισε η ασφαλιστική εταιρεία ζωής.\nΈκλεισε η ασφαλιστική εταιρεία αυτοκινήτων.\n"
    score = scores(longer * 10 + "Έκλεισε η ναυτιλιακή εταιρεία.\n" * 4)
    assert score["ναυτιλιακή εταιρεία"] > score["ασφαλιστική εταιρεία"]


def test_a_noun_that_was_once_tagged_as_an_adjective_is_noticed():
    text = tagged(*["φόρος//NOUN/Nom"] * 30, "φόρου/φόρος/ADJ/Gen κύκλου/κύκλος/NOUN/Gen")
    assert column(run([text]), "pattern", by="key")["κύκλος+φόρος"] is Pattern.MISREAD


def test_a_person_stays_below_a_term_that_is_ten_times_rarer():
    score = scores("Το είπε ο Στουρνάρας.\n" * 200 + "Άλλαξε η νομισματική πολιτική.\n" * 20)
    assert score["νομισματική πολιτική"] > score["Στουρνάρας"]


def test_a_rare_phrase_passes_on_its_words_but_not_under_the_papers_method():
    text = FILLER + "Ο φόρος έπεσε.\n" * 50 + "Έπεσε ο έμμεσος φόρος.\nΈπεσε το ξύλινο κάδρο.\n" * 2
    default, paper = (column(run(text, REFERENCE, method), "passes") for method in Method)
    assert default["έμμεσος φόρος"]
    assert not default["ξύλινο κάδρο"]
    assert not paper["έμμεσος φόρος"]


def test_a_high_threshold_stops_the_words_as_well():
    text = "Ο φόρος έπεσε.\n" * 50 + "Έπεσε ο έμμεσος φόρος.\n" * 2
    assert not run(text, REFERENCE, threshold=10_000).candidates.passes.any()
