"""The default method's score and filter. docs/method.md gives the reasons for each part."""

from typing import Any

import numpy as np

from extraction.core import scores
from extraction.core.arrays import Floats, Ints, Mask, Rows, sum_by
from extraction.core.candidates.table import KINDS, PATTERNS, Table
from extraction.core.result import Kind, Parameters, Pattern

WEIGHTS = {
    "significance": 0.25,
    "keyness": 0.1,
    "words": 0.5,
    "wholeness": 0.3,
    "spread": 0.4,
    "piece": -1.25,
    "length": -0.75,
}
PATTERN_POINTS = {
    Pattern.CLASSIFIED: 0.5,
    Pattern.MODIFIED: 0.0,
    Pattern.COMPOUND: -0.25,
    Pattern.NOUN: -0.25,
    Pattern.PARTICIPLE: -0.75,
    Pattern.ARTICLE: -1.0,
    Pattern.PREPOSITION: -1.5,
    Pattern.WITH_NAME: -1.5,
    Pattern.ADJECTIVE: -2.0,
    Pattern.DESCRIPTION: -2.0,
    Pattern.PROPER_NAME: -2.5,
    Pattern.MISREAD: -2.5,
    Pattern.FRAGMENT: -2.5,
}
KIND_POINTS = {Kind.COMMON: 0.0, Kind.NAME: -1.0, Kind.ACRONYM: -1.5, Kind.UNIT: -3.0}
# Each content word beyond these costs points.
USUAL_LENGTH = 2
# A phrase that is complete in no more than this share of its uses is a piece of others.
SELDOM = 0.05
# Beyond this many documents, spread only measures frequency again.
WIDE_SPREAD = 50
# Uses per million that both corpora are granted, so that a few uses of a rare word prove little.
RARE = 10
# Words are typical of the domain when they are this many times commoner there, and plainly so at the second.
TYPICAL, PLAINLY_TYPICAL = 2, 5


def termhood(table: Table, rf: Floats, llr: Floats, keyness: Floats) -> Floats:
    score = np.array([PATTERN_POINTS[pattern] for pattern in PATTERNS])[table.pattern]
    score += np.array([KIND_POINTS[kind] for kind in KINDS])[table.kind]
    for name, values in signals(table, rf, llr, keyness).items():
        score += WEIGHTS[name] * values
    return score


def signals(table: Table, rf: Floats, llr: Floats, keyness: Floats) -> dict[str, Floats]:
    return {
        "significance": np.log1p(llr) * np.sign(rf - 1),
        "keyness": _log_keyness(table, table.domain_count, table.reference_count),
        "words": np.log(keyness * np.minimum(keyness, PLAINLY_TYPICAL)),
        "wholeness": np.log((table.whole_count + 0.5) / (table.domain_count + 1)),
        "piece": 1.0 * (table.length > 1) * (table.whole_count <= SELDOM * table.domain_count),
        "spread": np.log(np.minimum(table.document_count, WIDE_SPREAD)),
        "length": np.maximum(table.length.astype(float) - USUAL_LENGTH, 0),
    }


def word_keyness(table: Table) -> Floats:
    """The geometric mean of the keyness of a candidate's words and of their families."""
    lexis = table.lexis
    counts = lexis.domain_count, lexis.reference_count
    families = (sum_by(lexis.family, count, len(count))[lexis.family] for count in counts)
    each = (_log_keyness(table, *counts) + _log_keyness(table, *families)) / 2
    return np.exp(Rows(table.length).sum(each[table.word]) / table.length)


def _log_keyness(table: Table, domain: Ints, reference: Ints) -> Floats:
    totals = table.domain_total, table.reference_total
    return np.log(scores.simple_maths(domain.astype(float), reference.astype(float), *totals, RARE))


def passes_on_its_words(table: Table, keyness: Floats, parameters: Parameters) -> Mask:
    """Most phrases are too rare to reach the threshold themselves, but their words are not."""
    a = table.lexis.domain_count.astype(float) + parameters.smoothing
    b = table.lexis.reference_count.astype(float) + parameters.smoothing
    counts = a, b, float(table.domain_total), float(table.reference_total)
    rf, llr = scores.relative_frequency(*counts), scores.log_likelihood(*counts)
    is_key = (rf > 1) & (llr > parameters.threshold)
    has_key_word = Rows(table.length).any(is_key[table.word])
    return has_key_word & (keyness >= TYPICAL) & (table.whole_count >= parameters.min_count)


def is_only_a_piece(counts: Any) -> Any:
    """As εγχώριο προϊόν is, in texts that know it only from ακαθάριστο εγχώριο προϊόν.

    It takes a table, or one candidate.
    """
    return (counts.whole_count == 0) & (counts.enclosed_count == counts.domain_count)
