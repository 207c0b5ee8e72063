"""What each distinct word can do in a phrase."""

import re
from dataclasses import dataclass
from enum import IntFlag, auto
from functools import cache

import numpy as np

from extraction.core.analysis import Case, Gender, Number, Pos, Words
from extraction.core.arrays import Hashes, Ints, Mask, characters, hash_strings, look_up, mix
from extraction.core.grammar import Grammar
from extraction.core.keys import MAX_WORD_LENGTH, key_words


class Is(IntFlag):
    # Every word is exactly one of these.
    NOUN = auto()
    ADJECTIVE = auto()
    ARTICLE = auto()
    DETERMINER = auto()
    NUMBER = auto()
    PRONOUN = auto()
    ADVERB = auto()
    NEGATION = auto()
    PREPOSITION = auto()
    CONJUNCTION = auto()
    COMMA = auto()
    QUOTE = auto()
    OTHER = auto()
    # It may also be any of these.
    PROPER = auto()
    PARTICIPLE = auto()
    FOREIGN = auto()
    CAPITALISED = auto()
    ALL_CAPITALS = auto()
    ACRONYM = auto()
    LINKING = auto()
    LINKING_WITH_ARTICLE = auto()
    POINTER = auto()
    CITATION = auto()
    APPOSITIVE = auto()
    ATTRIBUTIVE = auto()
    MEASURE = auto()
    UNIT = auto()
    VAGUE = auto()
    GENITIVE_LIKE = auto()
    # Abbreviations such as παρ., web addresses, and codes such as 2014/65/ΕΕ.
    DEBRIS = auto()


CONTENT = Is.NOUN | Is.ADJECTIVE
WORD_CLASS = Is(Is.PROPER - 1)
CLASS_OF_POS = {
    Pos.NOUN: Is.NOUN,
    Pos.PROPN: Is.NOUN,
    Pos.X: Is.NOUN,
    Pos.ADJ: Is.ADJECTIVE,
    Pos.DET: Is.DETERMINER,
    Pos.NUM: Is.NUMBER,
    Pos.PRON: Is.PRONOUN,
    Pos.ADV: Is.ADVERB,
    Pos.ADP: Is.PREPOSITION,
}
# English in a Greek text is tagged as foreign words, and these are never part of a loan term.
FOREIGN_FUNCTION_WORDS = """
    the of and or to in on at by for from with as is are was were be been that this it its
    an not no has have will shall which we you they he de la le des du et der die und www http https
"""


@dataclass(frozen=True)
class WordClasses:
    flags: Ints
    lemma: Hashes  # of the word as keys spell it
    spelling: Hashes


def has(flags: Ints, wanted: IntFlag) -> Mask:
    return flags & int(wanted) != 0


def flag(where: Mask, value: IntFlag) -> Ints:
    return where * np.int32(value)


def classify(words: Words, grammar: Grammar) -> WordClasses:
    lemmas = key_words(words.key)
    lemma = hash_strings(lemmas)
    listed = look_up(*listed_words(grammar), lemma)
    spelling, lemma_shape = Shapes(words.spelling), Shapes(lemmas)

    word_class = np.array([CLASS_OF_POS.get(pos, Is.OTHER) for pos in Pos], np.int32)[words.pos]
    word_class[words.is_participle] = Is.ADJECTIVE
    is_word = (lemma_shape.count(r"[^\W\d_]") >= 2) & (lemma_shape.count(r"[^\w'’&/-]|_") == 0)
    is_word &= lemma_shape.length <= MAX_WORD_LENGTH
    word_class[has(word_class, CONTENT) & ~is_word] = Is.OTHER
    word_class[spelling.count(r"\|") > 0] = Is.OTHER
    word_class[(spelling.length == 1) & spelling.starts('[«»"“”]')] = Is.QUOTE
    word_class = np.where(has(listed, WORD_CLASS), listed & int(WORD_CLASS), word_class)

    capitals = np.fromiter(map(str.isupper, words.spelling), bool, len(lemma))
    acronym = capitals & np.fromiter(map(str.isupper, words.key), bool, len(lemma))
    foreign = spelling.count(f"[{grammar.alphabet}]") == 0 if grammar.alphabet else words.pos == Pos.X
    abbreviation = (
        (spelling.count(r"\.") > 0) & (spelling.count(r"\w") > 0) & ~acronym & ~has(listed, Is.UNIT)
    )
    code = spelling.count(r"[\d/΄ʹ]") * 3 > spelling.length
    flags = word_class | listed & ~int(WORD_CLASS)
    # στο and στην hold an article.
    flags &= ~flag(words.case != Case.NONE, Is.LINKING)
    # Treebanks tag names that don't decline as foreign words: Κριστίν Λαγκάρντ.
    foreign_name = (words.pos == Pos.X) & spelling.is_capitalised & ~capitals
    flags |= flag((words.pos == Pos.PROPN) | foreign_name, Is.PROPER) | flag(foreign, Is.FOREIGN)
    flags |= flag(words.is_participle, Is.PARTICIPLE)
    flags |= flag(spelling.is_capitalised, Is.CAPITALISED) | flag(capitals, Is.ALL_CAPITALS)
    flags |= flag(acronym, Is.ACRONYM) | flag(abbreviation | code | spelling.ends("[΄ʹ'’]"), Is.DEBRIS)
    if endings := grammar.genitive_like_endings:
        flags |= flag(is_masculine_object(words) & spelling.ends(f"[{endings}]"), Is.GENITIVE_LIKE)
    return WordClasses(flags, lemma, spelling.rows.hash(spelling.codes.astype(np.uint64)))


def is_masculine_object(words: Words) -> Mask:
    return (words.case == Case.ACC) & (words.gender == Gender.MASC) & (words.number == Number.SING)


class Shapes:
    """Character tests over many strings at once: a pattern is tried once for each distinct character."""

    def __init__(self, strings: list[str]) -> None:
        self.rows, self.codes = characters(strings)
        self.length = self.rows.lengths - 1
        self.alphabet = [chr(code) for code in np.flatnonzero(np.bincount(self.codes)) if code != ord("\n")]
        self.is_capitalised = self._table(list(filter(str.isupper, self.alphabet)))[
            self.codes[self.rows.first]
        ]

    def _table(self, chosen: list[str]) -> Mask:
        table = np.zeros(self.codes.max(initial=0) + 1, bool)
        table[list(map(ord, chosen))] = True
        return table

    def _matches(self, pattern: str) -> Mask:
        return self._table(re.findall(pattern, "".join(self.alphabet)))

    def count(self, pattern: str) -> Ints:
        return self.rows.sum(self._matches(pattern).take(self.codes))

    def starts(self, pattern: str) -> Mask:
        return self._matches(pattern)[self.codes[self.rows.first]]

    def ends(self, pattern: str) -> Mask:
        return self._matches(pattern)[self.codes[self.rows.last - 1]]


@cache
def listed_words(grammar: Grammar) -> tuple[Hashes, Ints]:
    """The sorted hashes of the grammar's words, and their flags."""
    lists = [
        (grammar.articles, Is.ARTICLE),
        (grammar.negations, Is.NEGATION),
        (grammar.conjunctions, Is.CONJUNCTION),
        (",", Is.COMMA),
        (grammar.prepositions, Is.PREPOSITION | Is.LINKING),
        (grammar.prepositions_with_article, Is.LINKING_WITH_ARTICLE),
        (grammar.pointers, Is.POINTER),
        (grammar.citations, Is.CITATION),
        (grammar.appositives, Is.APPOSITIVE),
        (grammar.attributives, Is.ATTRIBUTIVE),
        (grammar.measures, Is.MEASURE),
        (grammar.units, Is.UNIT),
        (grammar.vague_words, Is.VAGUE),
        (FOREIGN_FUNCTION_WORDS if grammar.alphabet else "", Is.OTHER),
    ]
    flags: dict[str, int] = {}
    for lemmas, value in lists:
        for lemma in key_words(lemmas.split()):
            flags[lemma] = flags.get(lemma, 0) | value
    hashes = hash_strings(list(flags))
    order = np.argsort(hashes)
    return hashes[order], np.array(list(flags.values()), np.int32)[order]


def pair_hash(first: Hashes, second: Hashes) -> Hashes:
    return mix(first, 1) + second


@cache
def listed_pairs(pairs: str) -> Hashes:
    """The hashes of a list of pairs such as σε+περίπτωση."""
    words = hash_strings(key_words(pairs.replace("+", " ").split()))
    return pair_hash(words[0::2], words[1::2])
