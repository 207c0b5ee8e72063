import textwrap

import pytest

from tests.support.documents import (
    BANKS,
    DEBT,
    PICTURE,
    TAX,
    cause,
    contents,
    pdf,
    picture,
    printed,
    read,
    scanned_pdf,
)

LEFT = [
    "Η αύξηση του μετοχικού κεφα-",
    "λαίου εγκρίνεται από τη Γενική",
    "Συνέλευση, και κάθε κράτος-",
    "μέλος ενημερώνει την Επιτροπή",
]
RIGHT = [
    "Κεφαλαιαγοράς για τις αλλαγές",
    "στη σύνθεση των μετόχων μέσα",
    "σε τριάντα ημέρες από την από-",
    "φαση.",
]
WHOLE = (
    "Η αύξηση του μετοχικού κεφαλαίου εγκρίνεται από τη Γενική Συνέλευση, και κάθε κράτος-μέλος ενημερώνει "
    "την Επιτροπή Κεφαλαιαγοράς για τις αλλαγές στη σύνθεση των μετόχων μέσα σε τριάντα ημέρες "
    "από την απόφαση."
)
TITLE = "Ο νόμος για την εταιρική διακυβέρνηση"


def column(lines, x=50, top=700):
    return [printed(line, x, top - 12 * row) for row, line in enumerate(lines)]


@pytest.mark.parametrize(
    "drawing_order",
    [
        lambda left, right: left + right,
        lambda left, right: right + left,
        lambda left, right: [line for row in zip(left, right, strict=True) for line in row],
    ],
    ids=["left first", "right first", "row by row"],
)
@pytest.mark.parametrize("turn", ["", "0 1 -1 0 750 0 cm", "0 -1 1 0 -200 700 cm"])
def test_two_columns_come_out_in_reading_order(drawing_order, turn):
    page = [turn, *drawing_order(column(LEFT), column(RIGHT, x=245)), printed(TITLE, 80, 730, size=14)]
    assert contents("a.pdf", pdf(page)) == [f"{TITLE}\n{WHOLE}"]


def test_a_masthead_and_a_wide_section_stay_out_of_the_columns():
    masthead = [
        printed("Ιούλιος", 50, 740),
        printed("Τεύχος Πρώτο", 200, 740),
        printed("Φύλλο 136", 370, 740),
    ]
    wide = [printed("Άρθρο 93", 50, 640), printed(BANKS, 50, 628)]
    page = [*column(LEFT), *column(RIGHT, x=245), *wide, *masthead]
    assert contents("a.pdf", pdf(page)) == [f"Ιούλιος Τεύχος Πρώτο Φύλλο 136\n{WHOLE}\nΆρθρο 93\n{BANKS}"]


def test_headers_page_numbers_and_footnotes_do_not_cut_a_sentence():
    note = "1 Όπως ισχύει σήμερα ο νόμος."
    pages = [
        [printed("Οικονομικό Δελτίο 41", 50, 770), *column(LEFT), printed(note, 50, 60, size=7)],
        [printed("42 Οικονομικό Δελτίο", 300, 770), *column(RIGHT), printed("- 2 -", 280, 30)],
    ]
    assert contents("a.pdf", pdf(*pages)) == [f"{WHOLE}\n{note}"]


def test_a_heading_is_not_glued_to_its_paragraph():
    lines = ["Φορολογία εισοδήματος", *textwrap.wrap(f"{TAX} {BANKS} {DEBT}", 50)]
    assert contents("a.pdf", pdf([PICTURE, *column(lines)])) == [f"{lines[0]}\n{TAX} {BANKS} {DEBT}"]


def test_the_lines_of_a_centred_heading_are_joined_but_not_to_its_number():
    lines = ["ΚΕΦΑΛΑΙΟ Β", "ΕΤΑΙΡΙΚΗ", "ΔΙΑΚΥΒΕΡΝΗΣΗ", "Άρθρο 16", "Η μονάδα", "εσωτερικού ελέγχου"]
    heading = [printed(line, 250 - 3 * len(line), 780 - 12 * row) for row, line in enumerate(lines)]
    assert contents("a.pdf", pdf([*heading, printed(DEBT, 10, 690)])) == [
        f"ΚΕΦΑΛΑΙΟ Β\nΕΤΑΙΡΙΚΗ ΔΙΑΚΥΒΕΡΝΗΣΗ\nΆρθρο 16\nΗ μονάδα εσωτερικού ελέγχου\n{DEBT}"
    ]


def test_entries_in_a_table_of_contents_stay_apart_when_they_fill_their_lines():
    lines = ["Άρθρο 16 Μονάδα εσωτερικού ελέγχου", "Άρθρο 17 Κώδικας διακυβέρνησης"]
    assert contents("a.pdf", pdf(column(lines))) == ["\n".join(lines)]


def test_the_micro_sign_is_read_as_the_letter_that_it_looks_like():
    assert contents("a.pdf", pdf(column([DEBT.replace("μ", "\xb5")]))) == [DEBT]


def test_a_scan_is_refused():
    assert "is a scan" in cause("a.pdf", scanned_pdf())


def test_a_scan_is_refused_though_it_has_a_signature_stamp():
    stamp = ["ΑΔΑ: 6ΞΥΖ46ΜΤΛΡ-ΑΒΓ", "Digitally signed by the Ministry", "Date: 2020.01.01 Location: Athens"]
    assert "is a scan" in cause("a.pdf", pdf([PICTURE, *column(stamp)]))


def test_a_locked_pdf_is_refused():
    keys = f"/O <{'11' * 32}> /U <{'22' * 32}>"
    trailer = f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 {keys} >>"
    assert "password" in cause("a.pdf", pdf(column(LEFT), trailer=trailer))


@pytest.mark.parametrize("data", [b"<html>Not found</html>", pdf(column(LEFT))[:200]])
def test_a_damaged_pdf_is_refused(data):
    assert "damaged" in cause("a.pdf", data)


@pytest.mark.parametrize(
    ("line", "example"),
    [
        ("Με τισ διατάξεισ του νόμου", "διατάξεισ"),
        ("Η έκδοςη τησ βεβαίωςησ", "βεβαίωςησ"),
        ("ΑΠΟΦΑ\u03a2Η του Υπουργού", "ΑΠΟΦΑ□Η"),
        ("ΑΠΟΦΑ Η ΤΟΥ ΥΠΟΥΡΓΟΥ ΓΙΑ ΤΙ  ΔΙΑΤΑΞΕΙ  ΤΗ  ΚΥΒΕΡΝΗ Η", "ΑΠΟΦΑ Η"),
    ],
)
def test_fonts_that_give_wrong_letters_are_refused_with_an_example(line, example):
    message = cause("a.pdf", pdf(column([line, *LEFT])))
    assert "wrong letters" in message
    assert example in message


def test_abbreviations_that_end_in_sigma_are_not_wrong_letters():
    line = "Δόθηκαν 3 δισ ευρώ, 2 δισ. δολάρια και 5 τρισ γιεν μέσ’ στο έτος."
    assert contents("a.pdf", pdf(column([line]))) == [line]


@pytest.mark.parametrize("scan", [[PICTURE], [picture(600, 100, y) for y in range(0, 800, 100)]])
def test_scanned_pages_among_text_are_counted_and_named(scan):
    text, note = read("a.pdf", pdf(column(LEFT + RIGHT), scan, scan, [], column([DEBT[:50]]), scan))
    assert text.content.startswith("Η αύξηση του μετοχικού κεφαλαίου")
    assert note.is_partial
    assert "In a.pdf" in str(note.message)
    assert "3 of 6 (p. 2–3, 6)" in str(note.message)


def test_a_logo_on_pages_of_few_words_makes_no_scan():
    slides = [[picture(40, 40), printed(words[:20], 50, 400)] for words in (DEBT, TAX, BANKS)]
    assert contents("a.pdf", pdf(*slides)) == ["\n".join(words[:20].strip() for words in (DEBT, TAX, BANKS))]
