import pytest
from django.core.management import call_command

from extraction.core.greek.economic_sentences import is_economic
from extraction.core.reference import load_profile, profile_version, rules_version
from extraction.core.result import Method
from extraction.core.texts import Text
from tests.support.extraction import column, run


def test_the_profile_is_as_new_as_the_analyser_and_the_phrase_rules():
    assert profile_version() == rules_version(), "Rebuild it: termsite build_reference GENERAL_CORPUS"


@pytest.mark.parametrize("method", Method)
def test_the_profile_knows_everyday_greek_and_little_economics(method):
    result = run("Τα ανθρώπινα δικαιώματα και το δημόσιο χρέος απασχολούν τους ανθρώπους.", [], method)
    counts, profile = column(result, "reference_count", by="key"), load_profile(method)
    assert counts["άνθρωπος"] > 100
    assert counts["δικαίωμα+ανθρώπινος"] > 10
    assert counts["χρέος+δημόσιος"] < 3
    assert result.reference_total == profile.count.sum()
    assert (profile.count == 1).mean() > 0.5


def test_the_profile_covers_longer_terms():
    result = run("Πολέμησε στον Δεύτερο Παγκόσμιο Πόλεμο.", [])
    assert result.candidates.reference_count[result.candidates.length == 3].tolist() > [0]


def test_sentences_about_the_economy_are_told_from_the_rest():
    seeded = [f"Η τράπεζα ανακοίνωσε κέρδη και αύξηση πωλήσεων το {year}." for year in range(1900, 2000)]
    general = [f"Η ομάδα κέρδισε τον αγώνα στο γήπεδο το {year}." for year in range(1900, 2000)]
    *_, unseeded, everyday = is_economic(
        [*seeded, *general, "Ανακοίνωσε κέρδη και αύξηση πωλήσεων.", general[0]]
    )
    assert unseeded
    assert not everyday


def test_a_word_that_only_begins_like_an_economic_one_marks_no_sentence():
    sentences = ["Έστρωσε το τραπέζι.", "Μίλησε στο φόρουμ.", "Πήγε στην τράπεζα.", "Πλήρωσε τους φόρους."]
    assert is_economic(sentences).tolist() == [False, False, True, True]


def test_the_command_counts_a_corpus_without_its_economic_sentences(tmp_path):
    general = "Το μικρό νησί έχει ωραίες παραλίες με άμμο."
    (tmp_path / "general.txt").write_text(f"{general}\nΤα επιτόκια των δανείων αυξήθηκαν.", encoding="utf-8")
    call_command("build_reference", str(tmp_path / "general.txt"), output=tmp_path / "profile.npz")
    assert profile_version(tmp_path / "profile.npz") == rules_version()
    for method in Method:
        total = run([Text("general", general)], method=method).domain_total
        assert load_profile(method, tmp_path / "profile.npz").count.sum() == total
