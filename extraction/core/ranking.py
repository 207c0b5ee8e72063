"""Scores a table of candidates and puts it in every order."""

import numpy as np

from extraction.core import scores
from extraction.core.arrays import Floats, Ints, Mask, Rows, objects, take
from extraction.core.candidates.table import KINDS, PATTERNS, Table
from extraction.core.result import Candidates, Measure, Method, Parameters
from extraction.core.termhood import is_only_a_piece, passes_on_its_words, termhood, word_keyness


def rank(table: Table, parameters: Parameters) -> tuple[Candidates, dict[Measure, Ints]]:
    a, b = table.domain_count.astype(float), table.reference_count.astype(float)
    totals = float(table.domain_total), float(table.reference_total)
    smoothed = a + parameters.smoothing, b + parameters.smoothing
    rf, llr = scores.relative_frequency(*smoothed, *totals), scores.log_likelihood(*smoothed, *totals)
    in_both = b > 0
    raw_rf = scores.relative_frequency(a, b, *totals)
    raw_llr = np.where(in_both, scores.log_likelihood(a, b, *totals), np.nan)

    keyness = word_keyness(table)
    passes = (rf > 1) & (llr > parameters.threshold)
    if parameters.method is Method.PAPER:
        score = np.where(rf > 1, llr, -llr)
    else:
        score = termhood(table, rf, llr, keyness)
        passes |= (rf > 1) & passes_on_its_words(table, keyness, parameters)
        passes &= ~is_only_a_piece(table)

    # Ties go to the commoner candidate, and then by key.
    tie_order = np.lexsort((table.alphabetical, -table.domain_count))
    # Without smoothing, a candidate that the reference lacks has no score.
    tie_order = tie_order[~np.isnan(rf[tie_order])]

    def best_first(values: Floats, among: Mask | None = None) -> Ints:
        rows = tie_order if among is None else tie_order[among[tie_order]]
        return rows[np.argsort(-values[rows], kind="stable")]

    if parameters.method is Method.DEFAULT:
        passes[_repeats(table.text, best_first(score, passes))] = False
    order = np.concatenate([best_first(score, passes), best_first(score, ~passes)])
    rankings = {
        Measure.RUN: order[: passes.sum()],
        Measure.LLR: best_first(llr, rf > 1),
        Measure.FREQUENCY: tie_order,
        Measure.LLR_UNSMOOTHED: best_first(raw_llr, raw_rf > 1),
        Measure.IN_BOTH: best_first(llr, in_both & (rf > 1)),
        Measure.NON_TERMS: best_first(llr, in_both & (rf < 1)),
        Measure.C_VALUE: best_first(scores.c_value(a, table.length, table.mean_container_count)),
        Measure.TF_IDF: best_first(scores.tf_idf(a, table.document_count, table.documents)),
        Measure.CHI_SQUARE: best_first(scores.chi_square(a, b, *totals)),
        Measure.SIMPLE_MATHS: best_first(scores.simple_maths(a, b, *totals)),
    }
    candidates = Candidates(
        key=table.key,
        text=table.text,
        lemmas=table.lemmas,
        forms=table.forms,
        kind=objects(KINDS)[table.kind].tolist(),
        pattern=objects(PATTERNS)[table.pattern].tolist(),
        length=table.length,
        domain_count=table.domain_count,
        reference_count=table.reference_count,
        document_count=table.document_count,
        standalone_count=table.standalone_count,
        whole_count=table.whole_count,
        enclosed_count=table.enclosed_count,
        word_keyness=keyness,
        rf=rf,
        llr=llr,
        rf_unsmoothed=raw_rf,
        llr_unsmoothed=raw_llr,
        score=score,
        passes=passes,
        first_occurrence=Rows(table.occurrence_count).first,
        occurrence_count=table.occurrence_count,
    )
    place = np.empty(len(a), np.intp)
    place[order] = np.arange(len(order))
    return take(candidates, order), {measure: place[rows] for measure, rows in rankings.items()}


def _repeats(texts: list[str], rows: Ints) -> list[int]:
    """The rows that read the same as an earlier one, as when a phrase was tagged in two ways."""
    first: dict[str, int] = {}
    return [row for row in rows.tolist() if first.setdefault(texts[row], row) != row]
