import pytest

from annotation.curation.acronyms import definitions_in
from annotation.curation.variants import genitive_pairs, spelling_pairs


@pytest.mark.parametrize(
    ("one", "other", "are_paired"),
    [
        ("εταιρεία", "εταιρία", True),
        ("εταιρεία+ανώνυμος", "εταιρία+ανώνυμος", True),
        ("κτήριο", "κτίριο", True),
        ("αγορά+ανοικτός", "αγορά+ανοιχτός", True),
        ("απαλλασσόμενος", "απαλασσόμενος", True),
        ("μακροοικονομικός", "μακρο-οικονομικός", True),
        ("κράτος-μέλος καταγωγή", "κράτος μέλος καταγωγή", True),
        ("κεφάλαιο", "κεφαλαιο", True),
        ("hedge fund", "hedge funds", True),
        ("φπα", "φπa", True),
        ("νόμος", "νομός", False),
        ("κλήση", "κλίση", False),
        ("τε", "ττε", False),
        ("κεφάλαιο κίνηση", "κίνηση κεφάλαιο", False),
    ],
)
def test_spellings(one, other, are_paired):
    assert list(spelling_pairs({one: one, other: other})) == [(one, other)] * are_paired


def test_one_text_under_two_keys_is_paired():
    texts = {"αγαθό": "αγαθά", "αγαθός": "αγαθά"}
    assert list(spelling_pairs(texts)) == [("αγαθό", "αγαθός")]


@pytest.mark.parametrize(
    ("modified", "genitive", "are_paired"),
    [
        ("λογαριασμός+τραπεζικός", "λογαριασμός τράπεζα", True),
        ("συντελεστής+φορολογικός", "συντελεστής φόρος", True),
        ("εταιρεία+επενδυτικός", "εταιρεία επένδυση", True),
        ("σύμβαση+ασφαλιστικός", "σύμβαση ασφάλιση", True),
        ("κριτήριο+εισοδηματικός", "κριτήριο εισόδημα", True),
        ("επάρκεια+κεφαλαιακός", "επάρκεια κεφάλαιο", True),
        ("αρχή+αρμόδιος+εποπτικός", "αρχή+αρμόδιος εποπτεία", True),
        ("λογαριασμός+τραπεζικός", "τράπεζα λογαριασμός", False),
        ("λογαριασμός+τραπεζικός", "λογαριασμός σε:τράπεζα", False),
        ("λογαριασμός+τραπεζικός", "λογαριασμός τράπεζα+κεντρικός", False),
    ],
)
def test_an_adjective_against_a_genitive(modified, genitive, are_paired):
    assert list(genitive_pairs({modified: "", genitive: ""})) == [(modified, genitive)] * are_paired


@pytest.mark.parametrize(
    ("text", "defined"),
    [
        ("Αυξάνεται ο φόρος προστιθέμενης αξίας (ΦΠΑ).", ("ΦΠΑ", "φόρος προστιθέμενης αξίας")),
        ("του Φόρου Προστιθέμενης Αξίας (εφεξής «Φ.Π.Α.»)", ("Φ.Π.Α.", "Φόρου Προστιθέμενης Αξίας")),
        ("Το ΑΕΠ (ακαθάριστο εγχώριο προϊόν) έπεσε.", ("ΑΕΠ", "ακαθάριστο εγχώριο προϊόν")),
        ("στο Γενικό Εμπορικό Μητρώο (Γ.Ε.ΜΗ.)", ("Γ.Ε.ΜΗ.", "Γενικό Εμπορικό Μητρώο")),
        ("η Τράπεζα της Ελλάδος (ΤτΕ)", ("ΤτΕ", "Τράπεζα της Ελλάδος")),
        ("το Νομικό Συμβούλιο του Κράτους (ΝΣΚ)", ("ΝΣΚ", "Νομικό Συμβούλιο του Κράτους")),
        ("the gross domestic product (GDP)", ("GDP", "gross domestic product")),
        ("ο Κανονισμός (ΕΕ) 575/2013", None),
        ("ο φόρος. Προστιθέμενη αξία (ΦΠΑ)", None),
        ("η ανώνυμη θεώρηση (Αθ)", None),
    ],
)
def test_acronyms_that_a_text_defines(text, defined):
    assert [(each.acronym, each.long_form) for each in definitions_in(text)] == ([defined] if defined else [])
