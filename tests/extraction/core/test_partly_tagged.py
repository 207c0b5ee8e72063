"""CoNLL-U with whole columns left empty."""

import pytest

from extraction.core.readers.formats import read_bytes
from extraction.core.result import Method
from extraction.core.tagged import FEATS, LEMMA, UPOS
from tests.support.extraction import column, run

SENTENCE = """\
1-2 Στην _ _ _ _
1 σ σε ADP _ _
2 την ο DET _ Case=Acc|Gender=Fem|Number=Sing
3 αύξηση αύξηση NOUN _ Case=Acc|Gender=Fem|Number=Sing
4 του ο DET _ Case=Gen|Gender=Neut|Number=Sing
5 κεφαλαίου κεφάλαιο NOUN _ Case=Gen|Gender=Neut|Number=Sing
6 μετέχουν μετέχω VERB _ _
7 δημόσιες δημόσιος ADJ _ Case=Nom|Gender=Fem|Number=Plur
8 τράπεζες τράπεζα NOUN _ Case=Nom|Gender=Fem|Number=Plur"""
WORDS = ["αύξηση", "κεφάλαιο", "αύξηση κεφάλαιο", "δημόσιος", "τράπεζα", "δημόσιος τράπεζα"]


def counts(sentence, emptied):
    rows = (
        ["_" if place in emptied else cell for place, cell in enumerate(line.split())] + ["_"] * 4
        for line in sentence.splitlines()
    )
    texts = read_bytes("a.conllu", "\n".join(map("\t".join, rows)).encode())
    return column(run(texts, method=Method.PAPER), by="lemmas")


@pytest.mark.parametrize("emptied", [[], [LEMMA], [UPOS], [FEATS], [LEMMA, FEATS], [LEMMA, UPOS, FEATS]])
def test_the_analyser_fills_the_empty_columns(emptied):
    assert counts(SENTENCE, emptied) == dict.fromkeys(WORDS, 1)


def test_the_columns_that_are_filled_are_kept():
    assert "αύξηση κάπιταλ" in counts(SENTENCE.replace("κεφάλαιο", "κάπιταλ"), [FEATS])


def test_a_token_that_the_analyser_would_split_keeps_what_the_file_gives():
    assert counts("1 Ε&Α(2) έρευνα NOUN _ _", [FEATS]) == {"έρευνα": 1}
