"""The tags that the model tells apart, and the treebanks' words in those terms."""

from enum import IntEnum
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from extraction.core.analysis import Case, Gender, Number, Pos
from extraction.core.greek.shapes import Shape, shape_of
from extraction.core.greek.spelling import mend
from extraction.core.tagged import Token, read_sentences

FUNCTION_WORDS = frozenset({Pos.ADP, Pos.AUX, Pos.CCONJ, Pos.DET, Pos.NUM, Pos.PART, Pos.PRON, Pos.SCONJ})


class Subtype(IntEnum):
    NONE = 0
    PARTICIPLE = 1
    ACTIVE = 2  # in the third person
    PASSIVE = 3
    PERSONAL = 4  # the first or second person
    GERUND = 5
    ARTICLE = 6
    CLITIC = 7
    DEMONSTRATIVE = 8
    INDEFINITE = 9
    RELATIVE = 10


# These keep other company than the rest of their class: το θέμα αυτό, ένας από, ο οποίος.
SUBTYPES = {
    "αυτός": Subtype.DEMONSTRATIVE,
    "εκείνος": Subtype.DEMONSTRATIVE,
    "ένας": Subtype.INDEFINITE,
    "οποίος": Subtype.RELATIVE,
}


class Tag(NamedTuple):
    pos: Pos
    case: Case = Case.NONE
    gender: Gender = Gender.NONE
    number: Number = Number.NONE
    subtype: Subtype = Subtype.NONE

    def matches(self, gold: "Tag") -> bool:
        """Gold tags say nothing of a finite verb but its part of speech."""
        return self[:4] == gold[:4] or (self.pos == gold.pos and not self.case and not gold.case)


class Gold(NamedTuple):
    spelling: str
    lemma: str
    tag: Tag


Sentence = list[Gold]


def read_treebank(path: Path) -> list[Sentence]:
    sentences = read_sentences(path.read_text(encoding="utf-8"))
    return [_with_years_as_nouns([_gold(token) for token, _ in sentence]) for sentence in sentences]


def _with_years_as_nouns(sentence: Sentence) -> Sentence:
    """GDT calls the year in "το 2007" a noun three times in five, and else a number, in the same contexts."""
    for place, (before, gold) in enumerate(pairwise(sentence), 1):
        if before.tag.case and before.tag.pos != Pos.NOUN and shape_of(gold.spelling) == Shape.YEAR:
            sentence[place] = gold._replace(tag=Tag(Pos.NOUN))
    return sentence


def _gold(token: Token) -> Gold:
    spelling, lemma = mend(token.form), mend(token.lemma).lower()
    # που shows no case: the treebank gives it that of its role.
    if not token.case or lemma == "που":
        return Gold(spelling, lemma, Tag(token.pos))
    subtype = Subtype.NONE
    if token.pos == Pos.DET and lemma == "ο":
        subtype = Subtype.ARTICLE
    elif token.pos == Pos.PRON and lemma in ("εγώ", "μου"):
        subtype = Subtype.CLITIC
    elif token.pos == Pos.VERB:
        subtype = Subtype.PARTICIPLE
    return Gold(spelling, lemma, Tag(token.pos, token.case, token.gender, token.number, subtype))
