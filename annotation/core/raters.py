"""Panellists one against another, and each against the rest."""

import numpy as np
from numpy.typing import NDArray

from annotation.core.agreement import Weighting, weights
from annotation.core.estimate import NO_OVERLAP, ONE_CLASS, ONE_TERM, Z_95, Estimate, with_error
from annotation.core.patterns import Ratings, is_class
from annotation.core.settling import CLASSES

SIZE = len(CLASSES)


def confusion(first: Ratings, second: Ratings) -> NDArray[np.integer]:
    """Terms by the first person's class (rows) and the second's (columns)."""
    shared = is_class(first) & is_class(second)
    cells = (first[shared] - 1) * SIZE + second[shared] - 1
    return np.bincount(cells, minlength=SIZE**2).reshape(SIZE, SIZE)


def cohen_kappa(table: NDArray[np.integer], weighting: Weighting) -> Estimate:
    """Cohen's κ, with the large-sample interval of Fleiss, Cohen and Everitt."""
    terms = int(table.sum())
    if not terms:
        return Estimate(0, reason=NO_OVERLAP)
    if table.diagonal().max() == terms:
        return Estimate(terms, reason=ONE_CLASS)
    if terms == 1:
        return Estimate(terms, reason=ONE_TERM)
    shares, credit = table / terms, weights(len(table), weighting)
    rows, columns = shares.sum(axis=1), shares.sum(axis=0)
    chance = (np.outer(rows, columns) * credit).sum()
    value = ((shares * credit).sum() - chance) / (1 - chance)
    influence = credit - np.add.outer(credit @ columns, rows @ credit) * (1 - value)
    variance = (shares * (influence - (shares * influence).sum()) ** 2).sum() / (terms * (1 - chance) ** 2)
    return with_error(terms, value, np.sqrt(variance))


def strictness(ratings: Ratings) -> list[Estimate]:
    """For each panellist, how many classes nearer to non-economic they put a term than the others do."""
    voted = is_class(ratings)
    votes, sums = voted.sum(axis=1), (ratings * voted).sum(axis=1)
    estimates = []
    for column in range(ratings.shape[1]):
        shared = voted[:, column] & (votes > 1)
        own = ratings[shared, column]
        # Sorted, so that the order of the terms can't change the last digit.
        estimates.append(_mean(np.sort(own - (sums[shared] - own) / (votes[shared] - 1))))
    return estimates


def _mean(gaps: NDArray[np.float64]) -> Estimate:
    if len(gaps) < 2:
        return Estimate(len(gaps), reason=ONE_TERM if len(gaps) else NO_OVERLAP)
    # Imported here because it is slow to load. A calibration round is too short for the normal interval.
    from scipy.special import stdtrit

    error = gaps.std(ddof=1) / np.sqrt(len(gaps)) * stdtrit(len(gaps) - 1, 0.975) / Z_95
    return with_error(len(gaps), gaps.mean(), error, limits=(1 - SIZE, SIZE - 1))
