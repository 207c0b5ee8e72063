"""What every analyser returns: tokens as arrays that point into a table of distinct words."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Protocol

import numpy as np
from numpy.typing import NDArray


class Pos(IntEnum):
    """Universal Dependencies parts of speech."""

    X = 0
    ADJ = 1
    ADP = 2
    ADV = 3
    AUX = 4
    CCONJ = 5
    DET = 6
    INTJ = 7
    NOUN = 8
    NUM = 9
    PART = 10
    PRON = 11
    PROPN = 12
    PUNCT = 13
    SCONJ = 14
    SYM = 15
    VERB = 16


class Case(IntEnum):
    NONE = 0
    NOM = 1
    GEN = 2
    ACC = 3
    VOC = 4
    DAT = 5


class Gender(IntEnum):
    NONE = 0
    MASC = 1
    FEM = 2
    NEUT = 3


class Number(IntEnum):
    NONE = 0
    SING = 1
    PLUR = 2


@dataclass(frozen=True)
class Words:
    """One row for each distinct written form with its tags."""

    # The written form with its faults mended and its letter case kept: Tράπεζα (Latin T) is Τράπεζα.
    # Capitals get their accent back, so that `lower()` spells the word: ΤΡΑΠΕΖΑΣ is ΤΡΆΠΕΖΑΣ.
    spelling: list[str]
    # As a treebank gives it: ανώτατης is ανώτερος, περιορισμένη is περιορίζω.
    lemma: list[str]
    # The lemma that term keys use, which keeps degree and participles: ανώτατος, περιορισμένος.
    # It is in lower case, but for acronyms, which lose their dots: Φ.Π.Α. is ΦΠΑ.
    key: list[str]
    pos: NDArray[np.uint8]
    case: NDArray[np.uint8]
    gender: NDArray[np.uint8]
    number: NDArray[np.uint8]
    # A declined participle modifies a noun as an adjective does, though treebanks call it a verb.
    is_participle: NDArray[np.bool_]


@dataclass(frozen=True)
class Analysis:
    """A text's tokens. `text[start[i]:end[i]]` is token i as written, and `word[i]` its row in `words`."""

    words: Words
    word: NDArray[np.int32]
    start: NDArray[np.int32]
    end: NDArray[np.int32]
    starts_sentence: NDArray[np.bool_]


class Analyser(Protocol):
    @property
    def version(self) -> str:
        """Changes whenever the same text could get another analysis."""

    def analyse(self, text: str) -> Analysis:
        """A line break always ends a sentence, so a text may be cut at any line."""
