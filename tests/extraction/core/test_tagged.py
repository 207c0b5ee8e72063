"""CoNLL-U is taken as already tagged."""

import pytest

from extraction.core.analysis import Case, Pos
from extraction.core.messages import InputError
from extraction.core.tagged import read_conllu
from tests.support.greek import tag


def line(number, form, lemma="_", pos="_", features="_", misc="_"):
    return f"{number}\t{form}\t{lemma}\t{pos}\t_\t{features}\t_\t_\t_\t{misc}\n"


CONLLU = (
    "# text = Στις εισηγμένες εταιρείες.\n"
    + line("1-2", "Στις")
    + line(1, "Σ", "σε", "ADP")
    + line(2, "τις", "ο", "DET", "Case=Acc")
    + line(3, "εισηγμένες", "εισάγω", "VERB", "Case=Acc|VerbForm=Part")
    + line("3.1", "είναι")
    + line(4, "εταιρείες", "εταιρία", "NOUN", "Case=Acc", "SpaceAfter=No")
    + line(5, ".", ".", "PUNCT")
    + "\n"
    + line(1, "Ανώτατα", "ανώτερος", "ADJ", "Case=Nom|Degree=Sup")
    + line(2, "Φ.Π.Α.", pos="NOUN")
)


def test_the_files_own_tags_and_lemmas_are_kept():
    text, analysis = read_conllu(CONLLU)
    assert text == "Στις εισηγμένες εταιρείες.\nΑνώτατα Φ.Π.Α."
    assert [(t.form, t.lemma, t.key, t.pos, t.case, t.starts_sentence) for t in tag(text, analysis)] == [
        ("Στις", "σε", "σε", Pos.ADP, Case.ACC, True),
        ("εισηγμένες", "εισάγω", "εισηγμένος", Pos.VERB, Case.ACC, False),
        ("εταιρείες", "εταιρία", "εταιρία", Pos.NOUN, Case.ACC, False),
        (".", ".", ".", Pos.PUNCT, Case.NONE, False),
        ("Ανώτατα", "ανώτερος", "ανώτατος", Pos.ADJ, Case.NOM, True),
        ("Φ.Π.Α.", "Φ.Π.Α.", "ΦΠΑ", Pos.NOUN, Case.NONE, False),
    ]


@pytest.mark.parametrize(
    "variant", ["\ufeff" + CONLLU, CONLLU.replace("\n", "\r\n"), CONLLU.rstrip(), f"\n\n{CONLLU}\n \n"]
)
def test_line_ends_and_a_byte_order_mark_change_nothing(variant):
    assert tag(*read_conllu(variant)) == tag(*read_conllu(CONLLU))


@pytest.mark.parametrize(
    ("faulty", "message"),
    [
        ("1 φόρος φόρος NOUN _ _ _ _ _ _", "Line 2 is not CoNLL-U"),
        (line("one", "φόρος", "φόρος", "NOUN"), "Line 2 is not CoNLL-U"),
        (line(1, "", "φόρος", "NOUN"), "Line 2 is not CoNLL-U"),
        (line(1, "φόρος", "φόρος", "NoCm"), "Line 2 has the part of speech “NoCm”"),
        (line(1, "φόρος"), "Line 2 has the part of speech “_”"),
    ],
)
def test_a_faulty_line_is_named(faulty, message):
    with pytest.raises(InputError, match=message):
        read_conllu(f"# a comment\n{faulty}{line(2, 'φόρος', 'φόρος', 'NOUN')}")
