"""CoNLL-U in and out."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np

from extraction.core.analysis import Analysis, Case, Gender, Number, Pos, Words
from extraction.core.greek.keys import is_participle, key_of
from extraction.core.greek.spelling import mend
from extraction.core.greek.tokens import tokenise
from extraction.core.messages import InputError, gettext_noop
from extraction.core.readers.characters import clean_line

ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
# How many columns stand before each.
LEMMA, UPOS, FEATS = 2, 3, 5
POS_BY_NAME = dict(Pos.__members__)
Feature = TypeVar("Feature", bound=IntEnum)


class Token(NamedTuple):
    form: str
    lemma: str
    pos: Pos
    case: Case
    gender: Gender
    number: Number
    is_participle: bool
    has_degree: bool


def read_conllu(conllu: str) -> tuple[str, Analysis]:
    """The running text, one sentence a line, and its analysis as the file gives it."""
    rows: dict[Token, int] = {}
    pieces, word, start, end, starts_sentence, at = [], [], [], [], [], 0
    for sentence in read_sentences(conllu):
        for place, (token, has_space) in enumerate(sentence, 1):
            pieces.append(token.form + ("\n" if place == len(sentence) else " " * has_space))
            word.append(rows.setdefault(token, len(rows)))
            start.append(at)
            end.append(at + len(token.form))
            starts_sentence.append(place == 1)
            at += len(pieces[-1])
    words, starts, ends = (np.array(column, np.int32) for column in (word, start, end))
    return "".join(pieces)[:-1], Analysis(
        _words(list(rows)), words, starts, ends, np.array(starts_sentence, np.bool_)
    )


def has_column(conllu: str, column: int) -> bool:
    """Whether any word has a value there."""
    return bool(re.search(rf"\n[0-9]+\t(?:[^\t\n]*\t){{{column - 1}}}(?!_?\t)", f"\n{conllu}"))


def read_sentences(conllu: str) -> Iterator[list[tuple[Token, bool]]]:
    """Each sentence's tokens, with whether a space follows. A contraction such as στο is one token."""
    sentence: list[tuple[Token, bool]] = []
    parts_left, needs_tag = 0, has_column(conllu, UPOS)
    for number, line in enumerate([*re.split("\r\n?|\n", unicodedata.normalize("NFC", conllu)), ""], 1):
        line = line.lstrip("\ufeff")
        if not line.strip():
            if sentence:
                yield sentence
            sentence, parts_left = [], 0
        elif not line.startswith("#"):
            (first, joint, last), token, has_space = _parse(line, number, needs_tag)
            if joint == ".":
                continue
            if parts_left:
                sentence[-1] = _joined(sentence[-1][0], token), sentence[-1][1]
                parts_left -= 1
            elif joint:
                sentence.append((token._replace(lemma=""), has_space))
                parts_left = max(0, int(last) - int(first) + 1)
            else:
                sentence.append((token, has_space))


def write_conllu(texts: Iterable[tuple[str, Analysis]], source: str = "") -> Iterator[str]:
    """One block of lines for each sentence. A FORM that a reader has tidied is written as in `source`."""
    written: dict[str, list[str]] = defaultdict(list)
    tokens = tokenise(source)
    tidied = [clean_line(form) for form in tokens.forms]
    for form in tokens.form[::-1].tolist():
        written[tidied[form]].append(tokens.forms[form])
    sentences = (lines for text, analysis in texts for lines in _sentence_lines(text, analysis, written))
    for number, lines in enumerate(sentences, 1):
        yield "\n".join([f"# sent_id = {number}", *lines, "", ""])


def _sentence_lines(text: str, analysis: Analysis, written: dict[str, list[str]]) -> Iterator[list[str]]:
    """`written` holds the spellings that each form has yet to take, last first."""
    words = analysis.words
    tags = [
        f"{words.lemma[row]}\t{Pos(words.pos[row]).name}\t_\t{_features(words, row)}\t_\t_\t_"
        for row in range(len(words.lemma))
    ]
    word, start, end = analysis.word.tolist(), analysis.start.tolist(), analysis.end.tolist()
    firsts = np.flatnonzero(analysis.starts_sentence).tolist()
    for first, stop in pairwise([*firsts, len(word)]):
        sentence, lines = [], []
        for i in range(first, stop):
            form = text[start[i] : end[i]]
            form = written[form].pop() if written.get(form) else form
            has_space = i + 1 == len(word) or start[i + 1] > end[i]
            sentence.append(form + " " * has_space)
            lines.append(f"{i - first + 1}\t{form}\t{tags[word[i]]}\t{'_' if has_space else 'SpaceAfter=No'}")
        yield [f"# text = {''.join(sentence).rstrip()}", *lines]


def _parse(line: str, number: int, needs_tag: bool) -> tuple[tuple[str, ...], Token, bool]:
    fields = line.rstrip().split("\t")
    identifier = ID.fullmatch(fields[0])
    if len(fields) != 10 or not identifier or not fields[1].strip():
        raise InputError(
            gettext_noop(
                "Line %(line)s is not CoNLL-U: a word's line has ten columns separated by tabs, "
                "starting with its number and its form.",
                line=number,
            )
        )
    _, form, lemma, upos, _, features, *_, misc = fields
    if needs_tag and upos.upper() not in POS_BY_NAME and not identifier[2]:
        raise InputError(
            gettext_noop(
                "Line %(line)s has the part of speech “%(tag)s”, which is not a Universal Dependencies tag "
                "such as NOUN. Correct it, or bring the text untagged.",
                line=number,
                tag=upos[:40],
            )
        )
    return identifier.groups(), _token(form, lemma, upos, features), "SpaceAfter=No" not in misc


@lru_cache(maxsize=100_000)
def _token(form: str, lemma: str, upos: str, features: str) -> Token:
    values = dict(feature.partition("=")[::2] for feature in features.split("|"))
    return Token(
        form,
        form if lemma in ("", "_") else lemma,
        POS_BY_NAME.get(upos.upper(), Pos.X),
        _member(Case, values),
        _member(Gender, values),
        _member(Number, values),
        values.get("VerbForm") == "Part" and "Case" in values,
        values.get("Degree") in ("Cmp", "Sup", "Abs"),
    )


def _member(feature: type[Feature], values: dict[str, str]) -> Feature:
    return feature.__members__.get(values.get(feature.__name__, "").upper(), feature(0))


def _joined(whole: Token, part: Token) -> Token:
    """The first part gives the lemma and the part of speech, and the article its case: σε + το."""
    if not whole.lemma:
        return part._replace(form=whole.form)
    if whole.pos == Pos.ADP:
        return whole._replace(case=part.case, gender=part.gender, number=part.number)
    return whole


def _words(tokens: list[Token]) -> Words:
    spelling = [mend(token.form) for token in tokens]
    lemma = [token.lemma or token.form for token in tokens]
    key = [
        key_of(form, mend(base), token.pos, token.is_participle or token.has_degree)
        for form, base, token in zip(spelling, lemma, tokens, strict=True)
    ]
    pos, case, gender, number = np.array([token[2:6] for token in tokens], np.uint8).reshape(-1, 4).T.copy()
    participle = [
        t.is_participle or (t.pos == Pos.ADJ and is_participle(k)) for t, k in zip(tokens, key, strict=True)
    ]
    return Words(spelling, lemma, key, pos, case, gender, number, np.array(participle, np.bool_))


def _features(words: Words, row: int) -> str:
    values = (Case(words.case[row]), Gender(words.gender[row]), Number(words.number[row]))
    features = [f"{type(value).__name__}={value.name.title()}" for value in values if value]
    if words.is_participle[row] and words.pos[row] == Pos.VERB:
        features.append("VerbForm=Part")
    return "|".join(features) or "_"
