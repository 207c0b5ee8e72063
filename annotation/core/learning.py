"""Learns from the panel's labels which of the other candidates are most likely to be terms."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from annotation.core.learning_features import Features

# With fewer terms or non-terms than this to learn from, the run's own order is the better guess.
FEWEST_EXAMPLES = 3
# The smaller, the more evidence the model needs before it departs from the average.
REGULARISATION = 0.8
# The panel sees only likely terms. Candidates drawn by lot, mostly non-terms, show the model the others.
PRESUMED_NON_TERMS = 100
LARGEST_PRESUMED_SHARE = 0.05
# The run's order keeps a say, or a few odd labels would send the panel to the bottom of the list.
RANK_WEIGHT = 0.2
RANKS_ALIKE = 200


def likeliest_first(features: Features, judged: Mapping[int, bool]) -> NDArray[np.intp]:
    """The rows that aren't in `judged`, which says of each row whether it is a term. Ties go by rank."""
    rows = np.array(sorted(judged), np.intp)
    is_term = np.array([judged[row] for row in rows.tolist()], bool)
    unjudged = np.delete(np.arange(len(features)), rows)
    if np.bincount(is_term, minlength=2).min() < FEWEST_EXAMPLES:
        return unjudged
    presumed = min(PRESUMED_NON_TERMS, int(LARGEST_PRESUMED_SHARE * len(unjudged)))
    drawn = np.random.default_rng(len(rows)).choice(unjudged, presumed, replace=False)
    examples, answers = features.rows(np.r_[rows, drawn]), np.r_[is_term, np.zeros(presumed, bool)]
    model = LogisticRegression(C=REGULARISATION, solver="newton-cg", tol=1e-3)
    odds = features @ model.fit(examples, answers).coef_[0]
    odds -= RANK_WEIGHT * np.log(np.arange(len(odds)) + RANKS_ALIKE)
    return unjudged[np.argsort(-odds[unjudged], kind="stable")]
