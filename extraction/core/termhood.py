"""The default method's score."""

import numpy as np

from extraction.core.arrays import Floats, Rows
from extraction.core.candidates.table import Table


def word_keyness(table: Table) -> Floats:
    rows = Rows(table.length)
    a = np.maximum(table.word_domain_count, rows.spread(table.domain_count))
    ratio = (a + 0.5) / table.domain_total / ((table.word_reference_count + 0.5) / table.reference_total)
    return np.exp(rows.sum(np.log(ratio)) / table.length)


def termhood(table: Table, rf: Floats, llr: Floats, keyness: Floats) -> Floats:
    return np.log1p(llr) + np.log(keyness) + np.log((table.whole_count + 1) / (table.domain_count + 1))
