"""What an extraction is asked for, and what it gives back."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from extraction.core.messages import Message

# `document` counts through the domain texts and then the reference texts, in the order given.
OCCURRENCE = np.dtype([("document", "<u4"), ("start", "<u4"), ("length", "<u2")])


class Method(StrEnum):
    DEFAULT = "default"
    PAPER = "paper"


class Kind(StrEnum):
    COMMON = "common"
    NAME = "name"
    ACRONYM = "acronym"
    UNIT = "unit"


class Pattern(StrEnum):
    """How a candidate is built."""

    NOUN = "noun"  # φόρος
    ADJECTIVE = "adjective"  # φορολογικός
    CLASSIFIED = "classified"  # νομισματική πολιτική
    MODIFIED = "modified"  # δημόσιο χρέος
    PARTICIPLE = "participle"  # προσφερόμενη υπηρεσία
    COMPOUND = "compound"  # αγορά εργασίας
    ARTICLE = "article"  # αύξηση του κεφαλαίου
    PREPOSITION = "preposition"  # κέρδη προ φόρων
    DESCRIPTION = "description"  # σημαντική αύξηση, ύψος του δανείου
    PROPER_NAME = "proper_name"  # Άλαν Γκρίνσπαν
    WITH_NAME = "with_name"  # μετοχή του ΟΤΕ
    MISREAD = "misread"  # φόρου εισοδήματος, where the analyser took φόρου for an adjective
    FRAGMENT = "fragment"  # αύξηση του μετοχικού, which only the paper's method counts


class Stage(StrEnum):
    ANALYSING = "analysing"
    COUNTING = "counting"
    RANKING = "ranking"


class Measure(StrEnum):
    """The orders in which a run ranks its candidates."""

    RUN = "run"
    LLR = "llr"
    FREQUENCY = "frequency"
    LLR_UNSMOOTHED = "llr_unsmoothed"
    IN_BOTH = "in_both"  # the paper's Figure 3
    NON_TERMS = "non_terms"  # the paper's Figure 4
    C_VALUE = "c_value"
    TF_IDF = "tf_idf"
    CHI_SQUARE = "chi_square"
    SIMPLE_MATHS = "simple_maths"


@dataclass(frozen=True)
class Parameters:
    method: Method = Method.DEFAULT
    smoothing: float = 0.5
    threshold: float = 7.88
    min_count: int = 2
    analyser: str = "greek"


@dataclass(frozen=True)
class Candidates:
    """Columns of equal length, best first. Those that pass the filters come before the rest."""

    key: list[str]
    text: list[str]  # the dictionary form
    lemmas: list[str]  # separated by spaces
    forms: list[str]  # attested spans, commonest first, separated by "|"
    kind: list[Kind]
    pattern: list[Pattern]
    length: NDArray[np.integer]  # in content words
    domain_count: NDArray[np.integer]
    reference_count: NDArray[np.integer]
    document_count: NDArray[np.integer]
    standalone_count: NDArray[np.integer]  # uses that are not inside a longer candidate
    whole_count: NDArray[np.integer]  # uses with no modifier cut off
    enclosed_count: NDArray[np.integer]  # the count of the commonest longer candidate that holds it
    word_keyness: NDArray[np.float64]  # the mean keyness of its words and their families
    rf: NDArray[np.float64]
    llr: NDArray[np.float64]
    rf_unsmoothed: NDArray[np.float64]  # NaN when the reference lacks the candidate
    llr_unsmoothed: NDArray[np.float64]
    score: NDArray[np.float64]  # what the run ranks by
    passes: NDArray[np.bool_]
    # A candidate's slice of `Result.occurrences`: its domain uses, then any in the reference texts.
    first_occurrence: NDArray[np.integer]
    occurrence_count: NDArray[np.integer]


@dataclass(frozen=True)
class Result:
    candidates: Candidates
    rankings: dict[Measure, NDArray[np.integer]]  # rows of `candidates`, best first
    occurrences: NDArray[np.void]  # of dtype OCCURRENCE
    domain_total: int  # the paper's N
    reference_total: int  # the paper's M
    analyser_version: str
    warnings: list[Message]
