"""Precision at N, for a ranking whose terms are only partly labelled."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from annotation.core.estimate import Z_95, Estimate
from annotation.core.settling import CLASSES, MALFORMED
from extraction.core.messages import gettext_noop

# What is known of a term: one of these, a class, or MALFORMED.
UNLABELLED, UNSETTLED = 0, 6
STATES = 7
ECONOMIC = (1, 2)

PAPER_DEPTH = 650
LADDER = [
    *range(50, PAPER_DEPTH + 1, 50),
    *(step * 10**power for power in range(2, 7) for step in (8, 10, 15, 20, 30, 50)),
]

# A sample speaks for its stratum once it has this many labelled terms, and they are half of it.
SMALLEST_SAMPLE = 10
# An estimate may leave this share of the top N neither labelled nor sampled. Its interval covers them.
LARGEST_GAP = 0.1

NOTHING_LABELLED = gettext_noop("None of these terms has a class yet.")

Integers = NDArray[np.integer]


class Footing(StrEnum):
    COUNTED = "counted"  # every term is labelled
    ESTIMATED = "estimated"  # from a random sample, with a 95% interval
    BOUNDED = "bounded"  # the share of the labelled terms, between the least and most that it can become


@dataclass(frozen=True)
class Ranked:
    """A ranking's terms, best first."""

    states: Integers
    # Terms of one stratum had the same chance of being sampled. Stratum 0 had none.
    strata: Integers
    is_sampled: NDArray[np.bool_]


@dataclass(frozen=True)
class Point:
    """The top N. Both tables count its terms by stratum (rows) and state (columns)."""

    n: int
    terms: Integers
    sampled: Integers

    def count(self, *states: int) -> int:
        return int(self.terms[:, states].sum())

    @property
    def labelled(self) -> int:
        return self.count(*CLASSES, MALFORMED)

    @property
    def footing(self) -> Footing:
        if self.labelled == self.n:
            return Footing.COUNTED
        usable = [_is_usable(sample) for sample in self.sampled]
        gap = sum(_open(terms) for terms, sampled in zip(self.terms, usable, strict=True) if not sampled)
        is_covered = gap < self.n - self.labelled and gap <= LARGEST_GAP * self.n
        return Footing.ESTIMATED if is_covered else Footing.BOUNDED

    def share(self, states: tuple[int, ...]) -> Estimate:
        """The share of the top N in these states. Malformed candidates stay in the denominator."""
        hits, labelled = self.count(*states), self.labelled
        if not labelled:
            return Estimate(0, None, 0.0, 1.0, NOTHING_LABELLED)
        if self.footing != Footing.ESTIMATED:
            return Estimate(labelled, hits / labelled, hits / self.n, (hits + self.n - labelled) / self.n)
        parts = [_stratum_hits(*each, states) for each in zip(self.terms, self.sampled, strict=True)]
        value, low, high = (np.sum(parts, axis=0) / self.n).tolist()
        return Estimate(labelled, value, low, high)


def cutoffs(depth: int) -> list[int]:
    """The paper's values of N, wider steps beyond them, and finer ones for a short list."""
    steps = range(10, depth, 10) if depth <= 100 else LADDER
    return [n for n in steps if n < depth] + ([depth] if depth else [])


def precision_curve(ranked: Ranked, ns: list[int]) -> list[Point]:
    shape = (int(ranked.strata.max(initial=0)) + 1, STATES)
    cells = ranked.strata.astype(np.intp) * STATES + ranked.states
    terms = sampled = np.zeros(shape, dtype=int)
    points = []
    for start, n in zip([0, *ns], ns, strict=False):
        added = cells[start:n]
        terms = terms + np.bincount(added, minlength=terms.size).reshape(shape)
        sampled = sampled + np.bincount(added[ranked.is_sampled[start:n]], minlength=terms.size).reshape(
            shape
        )
        points.append(Point(n, terms, sampled))
    return points


def is_open(states: Integers) -> NDArray[np.bool_]:
    return (states == UNLABELLED) | (states == UNSETTLED)


def _open(by_state: Integers) -> int:
    return int(by_state[UNLABELLED] + by_state[UNSETTLED])


def _is_usable(sample: Integers) -> bool:
    return bool(sample.sum() - _open(sample) >= max(SMALLEST_SAMPLE, _open(sample)))


def _stratum_hits(terms: Integers, sample: Integers, states: tuple[int, ...]) -> tuple[float, float, float]:
    """How many of a stratum's terms are in these states: the best guess, the least and the most."""
    size, least = int(terms.sum()), int(terms[list(states)].sum())
    most = least + _open(terms)
    if not _is_usable(sample):
        labelled = size - _open(terms)
        return size * least / labelled if labelled else size / 2, least, most
    # Only the sample is random: the stratum's other labels just limit what the answer can be.
    drawn, hits = int(sample.sum()), int(sample[list(states)].sum())
    low, high = _wilson(hits, drawn, size)[0], _wilson(hits + _open(sample), drawn, size)[1]
    value, low, high = (
        min(max(share * size, least), most) for share in (hits / (drawn - _open(sample)), low, high)
    )
    return value, low, high


def _wilson(hits: int, drawn: int, size: int) -> tuple[float, float]:
    """Wilson's interval for a sample drawn without replacement."""
    share, slack = hits / drawn, Z_95**2 / drawn * (size - drawn) / (size - 1)
    margin = (slack * share * (1 - share) + slack**2 / 4) ** 0.5
    return (share + slack / 2 - margin) / (1 + slack), (share + slack / 2 + margin) / (1 + slack)
