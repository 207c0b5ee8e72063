"""The way back from each candidate to its sentences."""

from dataclasses import dataclass

import numpy as np

from extraction.core.arrays import Ints, changes
from extraction.core.candidates.counting import Counted
from extraction.core.candidates.tally import LENGTH_LIMIT, Uses
from extraction.core.result import OCCURRENCE

ROWS_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Occurrences:
    rows: np.ndarray  # of dtype OCCURRENCE, by candidate and then in the order of the texts
    count: Ints
    document_count: Ints


def occurrences(
    uses: list[Uses], counted: Counted, document_starts: Ints, domain_documents: int
) -> Occurrences:
    """`document_starts` holds each document's offset in the corpus, and then the corpus's length."""
    # Sorting numbers that hold both candidate and place is far quicker than sorting by two columns.
    stride = int(document_starts[-1]) * LENGTH_LIMIT
    parts = []
    for batch, of_wording in zip(uses, counted.of_wording, strict=False):
        candidate = of_wording[batch.wording].astype(np.int64)
        parts.append((candidate * stride + batch.place)[candidate >= 0])
    packed = np.concatenate(parts)
    parts.clear()
    packed.sort()

    first = np.searchsorted(packed, np.arange(len(counted.key) + 1) * stride)
    rows = np.empty(len(packed), OCCURRENCE)
    for start in range(0, len(packed), ROWS_AT_ONCE):
        some = rows[start : start + ROWS_AT_ONCE]
        offset, some["length"] = np.divmod(packed[start : start + ROWS_AT_ONCE] % stride, LENGTH_LIMIT)
        document = np.searchsorted(document_starts, offset, "right") - 1
        some["document"], some["start"] = document, offset - document_starts[document]

    new_document = changes(rows["document"])
    new_document[first[:-1]] = True
    counts = np.flatnonzero(new_document & (rows["document"] < domain_documents))
    return Occurrences(rows, np.diff(first), np.diff(np.searchsorted(counts, first)))
