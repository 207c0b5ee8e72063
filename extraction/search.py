"""Finding terms by the words in them, whatever their case, accents and final sigma."""

import numpy as np
from django.db.models import Q
from numpy.typing import NDArray

from extraction import columns
from extraction.core.folding import fold
from extraction.models import Run


def holding(query: str) -> Q:
    """For rows that have a folded spelling. PostgreSQL refuses a NUL."""
    return Q(*(Q(folded__contains=word) for word in fold(query).replace("\0", " ").split()))


def matching(run: Run, query: str) -> NDArray[np.bool_]:
    """Which candidates hold every word, as the run spells them or as an admin has corrected them."""
    found = np.ones(run.candidate_count, bool)
    if words := set(fold(query).split()):
        for word in words:
            found &= columns.lines_holding(run, "folded", word)
        corrected = run.project.terms.filter(is_corrected=True).values_list("pk", "folded")
        term_ids = [pk for pk, folded in corrected if all(word in folded for word in words)]
        found |= np.isin(columns.column(run, "term_id"), term_ids)
    return found
