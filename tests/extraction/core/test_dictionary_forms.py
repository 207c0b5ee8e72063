import unicodedata

import pytest

from extraction.core.folding import fold
from extraction.core.result import Method
from tests.support.extraction import column, run


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("Μίλησε για τη μείωση του δημοσίου χρέους.", "δημόσιο χρέος"),
        ("Μίλησε για τη ρύθμιση της αγοράς εργασίας.", "αγορά εργασίας"),
        ("Είναι απόφαση της Τράπεζας της Ελλάδος.", "Τράπεζα της Ελλάδος"),
        ("Ζητήθηκε η αύξηση των ιδίων κεφαλαίων.", "ίδια κεφάλαια"),
        ("Αφορά τα πιστωτικά ιδρύματα και την άδεια του πιστωτικού ιδρύματος.", "πιστωτικό ίδρυμα"),
        ("Έγινε έλεγχος της εισηγμένης εταιρείας.", "εισηγμένη εταιρεία"),
        ("Έγινε αύξηση του ανώτατου ορίου.", "ανώτατο όριο"),
        ("Είναι αρχή του κράτους μέλους.", "κράτος μέλος"),
        ("Μείωσε τον συντελεστή ΦΠΑ.", "συντελεστής ΦΠΑ"),
        ("Υπέβαλε φορολογικές δηλώσεις.", "φορολογικός"),
        ("Μίλησε για τη μείωση των επιτοκίων.", "επιτόκιο"),
        ("Δημόσιο χρέος δεν υπάρχει.", "δημόσιο χρέος"),
        ("ΡΥΘΜΙΣΗ ΤΗΣ ΑΓΟΡΑΣ ΕΡΓΑΣΙΑΣ", "αγορά εργασίας"),
        ("Άνοιξε η Αγορά Εργασίας. Η αγορά εργασίας αλλάζει. Ρυθμίζει την αγορά εργασίας.", "αγορά εργασίας"),
        ("Το είπε ο πρόεδρος της Ευρωπαϊκής Επιτροπής.", "Ευρωπαϊκή Επιτροπή"),
    ],
)
def test_a_term_is_shown_in_its_dictionary_form(text, term, method):
    assert term in run(text, method=method).candidates.text


def test_a_noun_stays_plural_where_usage_is_plural():
    assert run("Τα έσοδα αυξήθηκαν.\n" * 30).candidates.text == ["έσοδα"]


def test_a_negation_that_opens_a_heading_loses_its_capital():
    assert "μη επιλέξιμες δαπάνες" in run("Άρθρο 9 - Μη επιλέξιμες δαπάνες").candidates.text


def test_a_lone_noun_is_singular_if_the_singular_is_in_use():
    assert run("Οι μετοχές έπεσαν.\n" * 30 + "Η μετοχή έπεσε.\n" * 2).candidates.text == ["μετοχή"]


CLEAN = """Η Τράπεζα της Ελλάδος εποπτεύει τα πιστωτικά ιδρύματα.
Η αύξηση του μετοχικού κεφαλαίου μειώνει τα μη εξυπηρετούμενα δάνεια.
Το δημόσιο χρέος επηρεάζει την αγορά εργασίας και το spread.
"""
MESSY = {
    "capitals": lambda text: fold(text).upper().replace("SPREAD", "spread"),
    "look-alikes": lambda text: text.translate(str.maketrans("ΤΗΕο", "THEo")),
    "symbols": lambda text: text.replace("μ", "µ"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "polytonic": lambda text: text.replace("Η ", "Ἡ ").replace("της", "τῆς").replace("αγορά", "ἀγορὰ"),
    "soft hyphens": lambda text: text.replace("τικ", "\u00adτικ").replace("χρ", "χ\u00adρ"),
}


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("mess", MESSY)
def test_messy_text_gives_the_terms_of_clean_text(mess, method):
    assert column(run(CLEAN + MESSY[mess](CLEAN), method=method)) == column(run(CLEAN * 2, method=method))


def test_forms_are_listed_commonest_first():
    text = "Το δημόσιο χρέος έπεσε.\n" + "Ζητά μείωση του δημοσίου χρέους.\n" * 2
    assert column(run(text), "forms")["δημόσιο χρέος"] == "δημοσίου χρέους|δημόσιο χρέος"
