"""Any text at all is analysed, and every token points at its own characters."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.core.greek.analyser import GreekAnalyser
from extraction.core.tagged import read_conllu, write_conllu
from tests.support.greek import tag

PIECES = [
    *[
        "φόρος",
        "ΦΟΡΟΣ",
        "Tράπεζα",
        "κράτους",
        "Α.Ε.",
        "δισ",
        "κατ",
        "ΐ",
        "ς",
        "Σ",
        "ἀγορὰ",
        "Ενωση",
        "ΤΟ",
        "ο",
    ],
    *"ΑηόωAaİßﬁ½²ͺ19.,-_/@%'’΄ʼʹ«»;<>+∆µ \n\t\0\u00ad\u200b\ufeff\u0301\u0308\u0345\ud800😀",
    *["<number>", "www.", "-ικών", "0ος"],
]
texts = st.lists(
    st.sampled_from(PIECES) | st.characters() | st.characters(min_codepoint=0x370, max_codepoint=0x3FF),
    max_size=25,
).map("".join)
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)


@seeded
@given(texts)
def test_tokens_cover_all_but_whitespace_in_order(text):
    tokens = tag(text)
    assert "".join(token.form for token in tokens) == "".join(text.split())
    for token in tokens:
        for value in token[:4]:
            assert value.strip()
            assert not {"\t", "\n"} & set(value)
    assert not tokens or tokens[0].starts_sentence


@seeded
@given(texts, texts)
def test_a_line_is_analysed_alike_whatever_surrounds_it(first, second):
    assert tag(f"{first}\n{second}") == tag(first) + tag(second)


@seeded
@given(texts)
def test_what_is_written_as_conllu_reads_back(text):
    conllu = "".join(write_conllu([(text, GreekAnalyser().analyse(text))]))
    assert [(t.pos, t.case) for t in tag(*read_conllu(conllu))] == [(t.pos, t.case) for t in tag(text)]


def test_a_long_ambiguous_line_leaves_the_next_one_alone():
    line = "τα νέα μέτρα " * 100
    assert tag(f"Τα νέα\n{line}")[2:] == tag(line)


HUGE = """
from extraction.core.greek.analyser import GreekAnalyser
for unit in {units!r}:
    text = unit * (300_000 // len(unit))
    analysis = GreekAnalyser().analyse(text)
    assert (analysis.end - analysis.start).sum() == len("".join(text.split())), unit
"""


@pytest.mark.parametrize(
    "units",
    [
        ["α", "ά", "Α", "Αα", "ας", "αςa", "a", "ἀ", "\u0301", "\u0301\u0316", "\u00ad", "ΑA", "Ι", "i"],
        ["α.", "α-", "a.", "a@", "1.", "1,", "α_", "-", "_", ".", "a'", "www.", "το ", "ΤΑ-"],
    ],
)
def test_huge_tokens_take_no_quadratic_time(units):
    """Each takes a fraction of a second, and would take minutes if a step were quadratic."""
    subprocess.run([sys.executable, "-c", HUGE.format(units=units)], check=True, timeout=90)
