import pytest

from extraction.core.expressions import keys_of
from extraction.core.keys import MAX_KEY_LENGTH, broader_keys
from extraction.core.result import Method
from tests.support.extraction import SENTENCES, column, run

KEYS = {
    "δημόσιο χρέος": "χρέος+δημόσιος",
    "του δημοσίου χρέους": "χρέος+δημόσιος",
    "  ΔΗΜΟΣΙΟ   ΧΡΕΟΣ. ": "χρέος+δημόσιος",
    "κεφάλαιο κίνησης": "κεφάλαιο κίνηση",
    "κίνηση των κεφαλαίων": "κίνηση κεφάλαιο",
    "εγχώριο ακαθάριστο προϊόν": "προϊόν+ακαθάριστος+εγχώριος",
    "φόρος προστιθέμενης αξίας": "φόρος αξία+προστιθέμενος",
    "κέρδη προ φόρων": "κέρδος προ:φόρος",
    "μη εξυπηρετούμενα δάνεια": "δάνειο+μη~εξυπηρετούμενος",
    "ανώτατο όριο": "όριο+ανώτατος",
    "ταμειακά διαθέσιμα": "διαθέσιμο+ταμειακός",
    "ενεργητικό": "ενεργητικό",
    "φορολογικής": "φορολογικός",
    "Φ.Π.Α.": "φπα",
    "ΦΠΑ": "φπα",
    "νόμος": "νόμος",
    "νομός": "νομός",
    "επενδύουν": "επενδύω",
    "": "",
    "…": "",
}


def test_an_expression_in_any_form_gives_its_key():
    assert dict(zip(KEYS, keys_of(list(KEYS)), strict=True)) == KEYS


def test_no_expressions_give_no_keys():
    assert keys_of([]) == []


def test_a_long_expression_gives_a_key_that_fits():
    assert 0 < len(keys_of(["φόρος και " * 200])[0]) <= MAX_KEY_LENGTH


def test_a_run_gives_its_terms_the_keys_of_their_dictionary_forms():
    found = run("\n".join(SENTENCES)).candidates
    assert keys_of(found.text) == found.key


def test_both_methods_give_an_expression_the_same_key():
    default, paper = (column(run("\n".join(SENTENCES), method=method), "key") for method in Method)
    shared = default.keys() & paper.keys()
    assert {"δημόσιο χρέος", "Τράπεζα της Ελλάδος", "αγορά εργασίας", "δημόσιος"} <= shared
    assert all(default[text] == paper[text] for text in shared)


@pytest.mark.parametrize(
    ("key", "broader"),
    [
        ("χρέος", []),
        ("χρέος+δημόσιος", ["χρέος"]),
        ("φόρος αξία+προστιθέμενος", ["φόρος"]),
        ("κέρδος+καθαρός προ:φόρος", ["κέρδος προ:φόρος", "κέρδος+καθαρός", "κέρδος"]),
        ("προϊόν+ακαθάριστος+εγχώριος", ["προϊόν+ακαθάριστος", "προϊόν+εγχώριος", "προϊόν"]),
        ("+ακαθάριστος+εγχώριος", []),
    ],
)
def test_broader_keys_keep_the_head_and_come_nearest_first(key, broader):
    assert broader_keys(key) == broader
