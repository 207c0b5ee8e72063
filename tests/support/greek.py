"""The built-in analyser's output as plain values."""

from typing import NamedTuple

from extraction.core.analysis import Case, Gender, Number, Pos
from extraction.core.greek.analyser import GreekAnalyser


class Tagged(NamedTuple):
    form: str
    spelling: str
    lemma: str
    key: str
    pos: Pos
    case: Case
    gender: Gender
    number: Number
    is_participle: bool
    starts_sentence: bool


def tag(text, analysis=None):
    analysis = analysis or GreekAnalyser().analyse(text)
    w = analysis.words
    columns = (w.spelling, w.lemma, w.key, w.pos, w.case, w.gender, w.number, w.is_participle)
    tokens = zip(analysis.start, analysis.end, analysis.word, analysis.starts_sentence, strict=True)
    return [
        Tagged(text[start:end], *(column[row] for column in columns), opens)
        for start, end, row, opens in tokens
    ]


def marked(sentence):
    """The token in [brackets]."""
    before = sentence.partition("[")[0]
    return tag(sentence.replace("[", "").replace("]", ""))[len(tag(before))]


def keys(text):
    return [token.key for token in tag(text)]
