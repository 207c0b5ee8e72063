import textwrap
import unicodedata

import pytest

from extraction.core.readers import limits
from extraction.core.readers.paragraphs import unwrap
from tests.support.documents import BANKS, DEBT, TAX, cause, contents, read

PROSE = f"{DEBT} {TAX} {BANKS}"


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1253", "iso8859-7", "cp737", "mac-greek"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_text_is_the_same_in_any_encoding_and_line_end(encoding, line_end):
    (clean,) = read("a.txt", f"{DEBT}\n{TAX}")
    (saved,) = read("B.TXT", f"{DEBT}{line_end}{TAX}{line_end * 2}".encode(encoding))
    assert (saved.content, saved.digest) == (f"{DEBT}\n{TAX}", clean.digest)


def test_accents_are_composed_and_invisible_characters_dropped():
    untidy = unicodedata.normalize("NFD", DEBT).replace(" ", "\xa0\u200b \t", 2) + "\x1b[0m\0"
    assert contents("a.txt", untidy) == [DEBT]


@pytest.mark.parametrize("width", [30, 45, 72, 100])
@pytest.mark.parametrize("case", [str, str.upper])
def test_hard_wrapped_paragraphs_are_made_whole(width, case):
    paragraphs = [case(text) for text in ("Άρθρο 1", f"{PROSE} {PROSE}", f"{BANKS} {PROSE}")]
    assert unwrap("\n\n".join(textwrap.fill(text, width) for text in paragraphs)) == "\n".join(paragraphs)


@pytest.mark.parametrize(
    "lines",
    [
        [DEBT, TAX, BANKS],
        ["Η πορεία του δημόσιου χρέους το τρίτο τρίμηνο", DEBT, "Φορολογία εισοδήματος", TAX],
        [
            "Άνοδος στο χρηματιστήριο της Αθήνας",
            "Πτώση στις αποδόσεις των ομολόγων",
            "Νέα μέτρα για το χρέος",
        ],
        ["φόρος προστιθέμενης αξίας στα τρόφιμα", "ακαθάριστο εγχώριο προϊόν της χώρας", "δημόσιο χρέος"],
        ["Η ανώνυμη εταιρεία και οι μέτοχοί της", BANKS, DEBT, TAX],
        [TAX, "α) τα δάνεια προς τις μικρές επιχειρήσεις", "β) τα δάνεια προς τα νοικοκυριά"],
    ],
)
def test_sentences_headings_and_items_keep_their_own_lines(lines):
    assert unwrap("\n".join(lines)) == "\n".join(lines)


@pytest.mark.parametrize(
    ("wrapped", "whole"),
    [
        ("αύξηση κεφα-\nλαίου.", "αύξηση κεφαλαίου."),
        ("αύξηση κεφα\xad\nλαίου.", "αύξηση κεφαλαίου."),
        ("ΑΥΞΗΣΗ ΚΕΦΑ-\nΛΑΙΟΥ", "ΑΥΞΗΣΗ ΚΕΦΑΛΑΙΟΥ"),
        ("κάθε κράτος-\nμέλος.", "κάθε κράτος-μέλος."),
        ("των κρατών-\nμελών.", "των κρατών-μελών."),
        ("το κεφά-\nλαιό της.", "το κεφάλαιό της."),
        ("Αθήνα-\nΠειραιάς", "Αθήνα-Πειραιάς"),
        ("το e-banking και το e-\nbanking.", "το e-banking και το e-banking."),
        ("προ-\nκαι μετασυμβατικός", "προ- και μετασυμβατικός"),
    ],
)
def test_a_split_word_is_joined_and_a_compound_keeps_its_hyphen(wrapped, whole):
    assert unwrap(wrapped) == whole


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("a.txt", b"", "no text"),
        ("a.txt", b" \r\n\n", "no text"),
        ("a.txt", bytes(range(256)) * 8, "known encoding"),
        ("a.txt", PROSE.encode() + b"\x96" + PROSE.encode(), "mixes UTF-8"),
        ("a.txt", PROSE.encode() * 9 + TAX.encode("cp1253"), "mixes UTF-8"),
        ("a.txt", PROSE.encode("cp1253").decode("latin-1"), "garbled letters (äçìüóéï)"),
        ("a.txt", PROSE.encode().decode("latin-1"), "garbled letters"),
        ("a.doc", b"words", "not in a format"),
    ],
)
def test_what_is_not_text_is_refused_with_its_cause(name, data, reason):
    assert reason in cause(name, data)


@pytest.mark.parametrize("ending", ["της\n\nΕταιρείας.", "του\nΟΕΕ.", "του\nν. 4172/2013."])
def test_a_line_that_ends_in_an_article_runs_on_to_its_noun(ending):
    line = f"Τα μέλη εξετάζουν κάθε χρόνο τις διατάξεις {ending}"
    assert unwrap(f"{DEBT}\n\n{line}") == f"{DEBT}\n{' '.join(line.split())}"


def test_too_many_lines_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_LINES", 2)
    assert "limit of 2 lines" in cause("a.txt", f"{DEBT}\r" * 3)


def test_a_heap_of_accents_is_cut_short():
    [content] = contents("a.txt", "φόρος 1" + "\u0301\u0316" * 200_000 + " χρέος")
    assert content == "φόρος 1" + "\u0316" * 15 + "\u0301" * 15 + " χρέος"


@pytest.mark.parametrize("line_end", ["\n\n", "\r\r\n"])
def test_double_spaced_lines_are_joined_as_single_spaced_ones_are(line_end):
    paragraph = " ".join([DEBT, "Το Ταμείο Ανάκαμψης Ελλάδας Alpha Bank Holdings στηρίζει έργα.", TAX] * 5)
    lines = [*textwrap.wrap(paragraph, 50), ""] * 2
    assert contents("a.txt", line_end.join(lines)) == [f"{paragraph}\n{paragraph}"]
