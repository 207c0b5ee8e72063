"""Text as it really comes gives the keys that clean text gives."""

import unicodedata

import pytest

from extraction.core.analysis import Pos
from extraction.core.greek.stress import unstressed
from tests.support.greek import keys, marked, tag

CLEAN = [
    "Η Τράπεζα της Ελλάδος εποπτεύει τα πιστωτικά ιδρύματα",
    "Το Δημόσιο μειώνει τον φόρο εισοδήματος των νομικών προσώπων",
    "Η Ευρωπαϊκή Ένωση ζητά αύξηση των ιδίων κεφαλαίων",
    "Ο νόμος για το ακαθάριστο εγχώριο προϊόν",
    "Τιτλοποιήσεις μη εξυπηρετούμενων δανείων",
    "Όροι των κρυπτοτιτλοποιήσεων και των νανοδανείων",
    "Έσοδα των κρατών-μελών",
]
FAULTS = {
    "unaccented capitals": lambda text: unstressed(text).upper(),
    "accented capitals": str.upper,
    "Latin capitals": lambda text: text.translate(str.maketrans("ΤΕΗΟ", "TEHO")),
    "Latin o": lambda text: text.replace("ο", "o"),
    "capitals, partly Latin": lambda text: unstressed(text).upper().translate(str.maketrans("ΑΕΟΤ", "AEOT")),
    "signs from a PDF": lambda text: text.translate(str.maketrans("μΔ", "µ∆")),
    "unaccented initials": lambda text: text.translate(str.maketrans("ΈΌ", "ΕΟ")),
    "loose accents": lambda text: text.replace("Έ", "΄Ε").replace("Ό", "΄Ο"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "oxia": lambda text: text.translate(
        str.maketrans("άέήίόύώ", "\u1f71\u1f73\u1f75\u1f77\u1f79\u1f7b\u1f7d")
    ),
    "soft hyphens": lambda text: text.replace("ρ", "\u00adρ"),
    "zero-width spaces": lambda text: text.replace("α", "α\u200b"),
    "no final sigma": lambda text: text.replace("ς", "σ"),
}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("clean", CLEAN)
def test_faults_change_no_key(clean, fault):
    written = FAULTS[fault](clean)
    assert keys(written) == keys(clean)
    assert [token.form for token in tag(written)] == written.split()


@pytest.mark.parametrize(
    ("polytonic", "monotonic"),
    [
        ("Ἡ αὔξησις τῶν τιμῶν καὶ τοῦ ἐπιτοκίου", "Η αύξηση των τιμών και του επιτοκίου"),
        ("τὰ ἔσοδα τῆς Τραπέζης ἀπὸ τὴν ἀγορὰ", "τα έσοδα της Τράπεζας από την αγορά"),
        ("τὸ ἐθνικὸν εἰσόδημα ἢ τὸ προϊὸν", "το εθνικό εισόδημα ή το προϊόν"),
    ],
)
def test_polytonic(polytonic, monotonic):
    assert keys(polytonic) == keys(monotonic)


@pytest.mark.parametrize("word", ["spread", "EBITDA", "swap", "BP", "Moody's", "Eurobank", "tax", "ROE"])
def test_latin_words_stay_as_they_are(word):
    token = marked(f"Αυξήθηκε το [{word}] χθες.")
    assert token.spelling == word
    assert token.lemma == word
    assert token.key.lower() == word.lower()


@pytest.mark.parametrize(
    ("written", "key"), [("ΦΠΑ", "ΦΠΑ"), ("Φ.Π.Α.", "ΦΠΑ"), ("ΦΠA", "ΦΠΑ"), ("OTE", "ΟΤΕ"), ("A.E.", "ΑΕ")]
)
def test_acronyms_keep_their_capitals_and_lose_their_dots(written, key):
    token = marked(f"Ο νόμος για τον [{written}] άλλαξε.")
    assert (token.key, token.pos) == (key, Pos.NOUN)
