"""Average precision: the mean of the precision at each wanted term's rank."""

import numpy as np
from numpy.typing import NDArray

from annotation.core.estimate import Estimate
from annotation.core.precision import NOTHING_LABELLED, Integers, is_open


def average_precision(states: Integers, wanted: tuple[int, ...]) -> Estimate:
    """Its value over the labelled terms, between the least and most that the others can make it."""
    unknown = is_open(states)
    if unknown.all():
        return Estimate(0, None, 0.0, 1.0, NOTHING_LABELLED)
    is_hit = np.zeros(len(states), dtype=bool)
    for state in wanted:
        is_hit |= states == state
    hits, gaps = np.flatnonzero(is_hit) + 1, np.flatnonzero(unknown) + 1
    labelled_ranks = np.flatnonzero(is_hit[~unknown]) + 1
    value = _precisions(labelled_ranks).sum() / max(len(hits), 1)
    least, most = _bounds(hits, gaps)
    # Closing up the gaps can give a value that no way of filling them would.
    return Estimate(len(states) - len(gaps), min(max(float(value), least), most), least, most)


def _precisions(hits: Integers) -> NDArray[np.float64]:
    return np.arange(1, len(hits) + 1) / hits


def _bounds(hits: Integers, gaps: Integers) -> tuple[float, float]:
    """However many of the gaps turn out to be hits, the first ones help most and the last ones least."""
    hits_above = np.searchsorted(hits, gaps)
    # A new hit brings its own precision, and raises that of each hit below it.
    raised = np.append(np.cumsum(1 / hits[::-1])[::-1], 0)[hits_above]
    from_top = (hits_above + np.arange(1, len(gaps) + 1)) / gaps + raised
    from_bottom = (hits_above / gaps + raised)[::-1] + np.cumsum(1 / gaps[::-1])
    found = np.maximum(len(hits) + np.arange(len(gaps) + 1), 1)
    least, most = (np.cumsum(np.append(_precisions(hits).sum(), gains)) for gains in (from_bottom, from_top))
    return float((least / found).min()), min(float((most / found).max()), 1.0)
