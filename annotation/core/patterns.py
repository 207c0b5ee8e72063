"""Votes reduced to their distinct patterns, which is all that a panel's coefficients depend on.

A panel of three has 34 patterns however many terms it judges. They are sorted, so the order of
terms and of panellists never changes a figure or its bootstrap.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from annotation.core.estimate import NO_OVERLAP, NO_VOTES, ONE_CLASS, ONE_RATER, ONE_TERM
from annotation.core.settling import CLASSES
from extraction.core.messages import Message

# A row for each term and a column for each panellist. Anything but a class, such as 0, is no vote.
Ratings = NDArray[np.integer]


@dataclass(frozen=True)
class Patterns:
    counts: NDArray[np.integer]  # a row for each pattern: its votes in each class
    terms: NDArray[np.integer]  # how many terms have each pattern
    raters: int

    @property
    def votes(self) -> NDArray[np.integer]:
        return self.counts.sum(axis=1)

    @property
    def total(self) -> int:
        return int(self.terms.sum())

    def paired(self) -> "Patterns":
        """Those with two votes or more."""
        kept = self.votes > 1
        return Patterns(self.counts[kept], self.terms[kept], self.raters)

    def split(self, classes: tuple[int, ...]) -> "Patterns":
        """The same votes as a choice between these classes and all the others."""
        inside = self.counts[:, np.array(classes) - 1].sum(axis=1)
        return _distinct(np.column_stack([inside, self.votes - inside]), self.terms, self.raters)

    def why_no_pairs(self) -> Message | None:
        if self.raters < 2:
            return ONE_RATER if self.raters else NO_VOTES
        return None if self.paired().total else NO_OVERLAP

    def why_undefined(self) -> Message | None:
        """Why no chance-corrected coefficient can be given."""
        paired = self.paired()
        if reason := self.why_no_pairs():
            return reason
        if paired.counts.any(axis=0).sum() < 2:
            return ONE_CLASS
        return ONE_TERM if paired.total < 2 else None


def is_class(ratings: Ratings, classes: int = len(CLASSES)) -> NDArray[np.bool_]:
    return (ratings >= 1) & (ratings <= classes)


def patterns_of(ratings: Ratings, classes: int = len(CLASSES)) -> Patterns:
    counts = np.column_stack([(ratings == value).sum(axis=1) for value in range(1, classes + 1)])
    counts = counts[counts.any(axis=1)]
    raters = int(is_class(ratings, classes).any(axis=0).sum())
    return _distinct(counts, np.ones(len(counts), dtype=int), raters)


def _distinct(counts: NDArray[np.integer], terms: NDArray[np.integer], raters: int) -> Patterns:
    # One number for each row, since sorting whole rows is many times slower.
    codes = counts @ (raters + 1) ** np.arange(counts.shape[1])
    _, first, pattern = np.unique(codes, return_index=True, return_inverse=True)
    return Patterns(counts[first], np.bincount(pattern, weights=terms).astype(int), raters)
