"""Gives the learner a run's candidates and the panel's classes."""

from datetime import datetime
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from annotation.core.learning import likeliest_first
from annotation.core.learning_features import Columns, Features
from annotation.evaluated.selection import ACCEPTED
from extraction.contexts import uses_at
from extraction.models import Candidate, Run

STORED_AS = {"key": "term__key"}


def learned_order(run: Run, deepest_rank: int) -> list[int]:
    """The ids of the run's terms that have no class, likeliest first."""
    term_ids, features = _prepared(run.pk, run.created_at, deepest_rank)
    classes = dict(run.project.outcomes.exclude(value=None).values_list("term", "value"))
    rows = np.flatnonzero(np.isin(term_ids, list(classes)))
    judged = {
        row: classes[term_id] in ACCEPTED
        for row, term_id in zip(rows.tolist(), term_ids[rows].tolist(), strict=True)
    }
    return term_ids[likeliest_first(features, judged)].tolist()


# A published run never changes. Its time tells it from one that had the same id before a restore.
@lru_cache(maxsize=2)
def _prepared(run_id: int, created_at: datetime, deepest_rank: int) -> tuple[NDArray[np.int64], Features]:
    best = Candidate.objects.filter(run=run_id, rank__lte=deepest_rank).order_by("rank")
    rows = best.values_list("term", *(STORED_AS.get(name, name) for name in Columns._fields))
    term_ids, *columns = zip(*rows, strict=True)
    return np.array(term_ids), Features(Columns._make(columns), partial(uses_at, run_id))
