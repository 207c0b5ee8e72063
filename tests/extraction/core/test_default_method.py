import pytest

from extraction.core.result import Kind, Measure, Method, Pattern
from tests.support.extraction import column, run, tagged


def phrases(text):
    return {term for term in run(text).candidates.text if " " in term}


def ranked(text):
    result = run(text, [], min_count=2)
    return result.candidates.text[: len(result.rankings[Measure.RUN])]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Αυξήθηκε το ακαθάριστο εγχώριο προϊόν.", {"ακαθάριστο εγχώριο προϊόν", "εγχώριο προϊόν"}),
        ("Μειώθηκε ο φόρος προστιθέμενης αξίας.", {"φόρος προστιθέμενης αξίας", "προστιθέμενη αξία"}),
        ("Πουλήθηκε ένα μη εξυπηρετούμενο δάνειο.", {"μη εξυπηρετούμενο δάνειο", "μη εξυπηρετούμενος"}),
        ("Αυξήθηκαν τα κέρδη προ φόρων.", {"κέρδη προ φόρων"}),
        ("Αυξήθηκε το κατά κεφαλήν εισόδημα.", {"κατά κεφαλήν εισόδημα", "κατά κεφαλήν"}),
        ("Το κεφάλαιο κίνησης δεν είναι κίνηση κεφαλαίων.", {"κεφάλαιο κίνησης", "κίνηση κεφαλαίων"}),
        ("Έδωσε το δάνειο στην εταιρεία.", set()),
        ("Η τράπεζα έδωσε στην εταιρεία δάνειο.", set()),
        ("Έπεσε ο φόρος\nτης εταιρείας", set()),
        ("Ο φόρος του άρθρου 5 της παρ. 3 του παρόντος νόμου ισχύει.", set()),
        ("Σε περίπτωση πτώχευσης πληρώνει με βάση τη σύμβαση.", set()),
        ("Αυξήθηκε το μετοχικό κεφάλαιο.", {"μετοχικό κεφάλαιο"}),
        ("Είναι επιχείρηση εγκατεστημένη στην Ελλάδα.", set()),
        ("Αποφασίζει το κράτος μέλος υποδοχής.", {"κράτος μέλος", "κράτος μέλος υποδοχής"}),
        ("Επενδύει σε ένα hedge fund.", {"hedge fund"}),
        (
            "Ο δείκτης τιμών καταναλωτή αυξήθηκε.",
            {"δείκτης τιμών", "δείκτης τιμών καταναλωτή", "τιμές καταναλωτή"},
        ),
        ("Το ζήτησε από τον εργολάβο κατασκευαστή.", set()),
        ("«κόκκινα» δάνεια πουλήθηκαν.", {"κόκκινα δάνεια"}),
        ("Πουλήθηκαν τα «κόκκινα» δάνεια.", {"κόκκινα δάνεια"}),
        ("Είναι ένας φορολογικός «παράδεισος».", {"φορολογικός παράδεισος"}),
        ("Έγινε «κούρεμα» του χρέους.", {"κούρεμα του χρέους"}),
        ("Αύξησε το μετοχικό της κεφάλαιο.", {"μετοχικό κεφάλαιο"}),
        ("Είναι ο υπεύθυνος της τράπεζας.", set()),
        ("Συμφώνησε με την πιστώτρια τράπεζα.", {"πιστώτρια τράπεζα"}),
        ("Μοίρασε δωρεάν μετοχές.", {"δωρεάν μετοχές"}),
        ("Έλεγξε τα βιβλία μιας offshore εταιρείας.", {"offshore εταιρεία"}),
        ("Αυξήθηκαν τα κέρδη μετά από φόρους.", {"κέρδη μετά από φόρους"}),
        ("Επιβλήθηκε πρόστιμο ύψους 500 ευρώ.", set()),
        ("Διαγράφεται η λέξη «φόρου».", set()),
    ],
)
def test_the_phrases_of_a_sentence(text, expected):
    assert phrases(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Αυξήθηκαν οι άμεσοι και έμμεσοι φόροι.", {"άμεσοι φόροι", "έμμεσοι φόροι"}),
        (
            "Ασκεί νομισματική, δημοσιονομική και εμπορική πολιτική.",
            {"νομισματική πολιτική", "δημοσιονομική πολιτική", "εμπορική πολιτική"},
        ),
        ("Απαγορεύεται η αγορά και πώληση μετοχών.", {"αγορά μετοχών", "πώληση μετοχών"}),
        ("Απαγορεύεται η αγορά ομολόγων και μετοχών.", {"αγορά ομολόγων", "αγορά μετοχών"}),
        ("Υπέβαλε φορολογική δήλωση και ένσταση.", {"φορολογική δήλωση", "φορολογική ένσταση"}),
    ],
)
def test_coordinated_phrases_get_back_the_word_they_share(text, expected):
    assert phrases(text) == expected


@pytest.mark.parametrize("method", Method)
def test_forms_have_no_quotation_marks(method):
    forms = column(run("Πουλήθηκαν τα «κόκκινα» δάνεια.", method=method), "forms")
    assert forms["κόκκινα δάνεια"] == "κόκκινα δάνεια"


def test_an_english_sentence_gives_no_candidates_but_a_loan_does():
    greek = "Το spread του ομολόγου έπεσε χθες, και μαζί του υποχώρησε η απόδοση για τον επενδυτή.\n" * 3
    found = run(
        greek + "Both banks should therefore raise capital. Βλ. Smith, Money and Credit Markets Today."
    )
    assert [text for text in found.candidates.text if text.isascii()] == ["spread"]
    assert "EBITDA" in run(greek + "EBITDA").candidates.text


def test_a_neuter_with_no_singular_keeps_its_ending():
    assert "Οικονομικά" in run("Μίλησε ο υπουργός Οικονομικών.\n" * 12).candidates.text


def test_a_term_has_at_most_five_content_words():
    result = run("Έγινε αύξηση του μετοχικού κεφαλαίου της θυγατρικής εταιρείας του τραπεζικού ομίλου.")
    assert result.candidates.length.max() == 5


def test_nested_uses_are_counted_and_told_from_those_that_stand_alone():
    result = run(
        "Αυξήθηκε το δημόσιο χρέος.\n" * 3 + "Το χρέος έπεσε.\nΤο ιδιωτικό χρέος έπεσε.", min_count=2
    )
    names = ("domain_count", "standalone_count", "whole_count", "enclosed_count")
    assert [column(result, name)["χρέος"] for name in names] == [5, 2, 1, 3]


def test_the_c_value_prefers_a_term_to_the_pieces_that_live_inside_it():
    result = run("Αυξήθηκε το ακαθάριστο εγχώριο προϊόν.\n" * 5 + "Το δημόσιο χρέος έπεσε.\n" * 2)
    order = [result.candidates.text[row] for row in result.rankings[Measure.C_VALUE]]
    assert order[:2] == ["ακαθάριστο εγχώριο προϊόν", "δημόσιο χρέος"]


def test_a_piece_that_lives_only_inside_a_longer_term_does_not_compete_with_it():
    assert ranked("Αυξήθηκε το ακαθάριστο εγχώριο προϊόν.\n" * 9) == ["ακαθάριστο εγχώριο προϊόν"]


def test_a_piece_that_also_stands_alone_stays():
    assert "εγχώριο προϊόν" in ranked("Έπεσε το ακαθάριστο εγχώριο προϊόν. Αγόρασε ένα εγχώριο προϊόν.\n" * 9)


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("Επιβάλλεται πρόστιμο αξίας 500 ευρώ.", "πρόστιμο αξίας"),
        ("Είναι έκθεση του ελεγκτή λογιστή.", "ελεγκτής λογιστή"),
    ],
)
def test_a_doubtful_phrase_does_not_count_as_complete(text, term):
    assert column(run(text), "whole_count")[term] == 0


def test_a_word_is_no_name_for_standing_in_one():
    kinds = column(run("Το είπε η Τράπεζα της Ελλάδος.\n" * 20 + "Έκλεισε μια τράπεζα."), "kind")
    assert (kinds["τράπεζα"], kinds["Τράπεζα της Ελλάδος"]) == (Kind.COMMON, Kind.NAME)


def test_a_name_that_does_not_decline_is_one_proper_name():
    found = run([tagged("Κριστίν//X Λαγκάρντ//X")]).candidates
    assert (found.text, found.kind, found.pattern) == (
        ["Κριστίν Λαγκάρντ"],
        [Kind.NAME],
        [Pattern.PROPER_NAME],
    )


def test_a_web_address_is_no_candidate():
    assert run("Ο φόρος αυξήθηκε, γράφει το naftemporiki.gr σήμερα.").candidates.text == ["φόρος"]


def test_names_acronyms_and_units_are_marked():
    kinds = column(run("Η Τράπεζα της Ελλάδος λέει ότι ο ΦΠΑ απέφερε 5 εκατ. ευρώ. Φόρος δεν μπήκε."), "kind")
    assert [kinds[term] for term in ("Τράπεζα της Ελλάδος", "ΦΠΑ", "ευρώ", "φόρος")] == [
        Kind.NAME,
        Kind.ACRONYM,
        Kind.UNIT,
        Kind.COMMON,
    ]


@pytest.mark.parametrize(
    ("term", "pattern"),
    [
        ("χρέος", Pattern.NOUN),
        ("νομισματική πολιτική", Pattern.CLASSIFIED),
        ("δημόσιο χρέος", Pattern.MODIFIED),
        ("προσφερόμενη υπηρεσία", Pattern.PARTICIPLE),
        ("ελληνική οικονομία", Pattern.DESCRIPTION),
        ("Γιάννης Στουρνάρας", Pattern.PROPER_NAME),
        ("αγορά εργασίας", Pattern.COMPOUND),
        ("αύξηση του κεφαλαίου", Pattern.ARTICLE),
        ("κέρδη προ φόρων", Pattern.PREPOSITION),
        ("σημαντική αύξηση", Pattern.DESCRIPTION),
        ("απόφαση της Επιτροπής", Pattern.WITH_NAME),
        ("μετοχή του ΟΤΕ", Pattern.WITH_NAME),
    ],
)
def test_each_candidate_has_its_pattern(term, pattern):
    assert column(run(f"Εξετάζεται {term}."), "pattern")[term] is pattern


def test_people_units_and_citations_stay_below_terms_that_are_no_commoner():
    text = (
        "Ο Γιάννης Στουρνάρας είπε ότι το δημόσιο χρέος, κατά την παρ. 2 του άρθρου 5, είναι 300 δισ. ευρώ.\n"
    )
    order = ranked(text * 20)
    assert order[0] == "δημόσιο χρέος"
    assert not {"παρ.", "άρθρο", "Γιάννης", "300"} & set(order)


def test_english_sentences_in_a_greek_text_give_no_terms():
    english = "The board of the bank has approved the annual report.\n"
    assert not {"the", "of", "has"} & set(
        " ".join(ranked(("Το δημόσιο χρέος αυξήθηκε πολύ φέτος.\n" + english) * 9)).lower().split()
    )
