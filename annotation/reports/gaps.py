"""The terms that a curve lacks, and what is being done about them."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from annotation.core.precision import UNLABELLED, UNSETTLED, Integers
from annotation.models import Round, RoundTerm
from annotation.reports.precision import Curve, Evidence
from annotation.reports.votes import integers

# One press shouldn't queue months of work. A random sample suits a longer list.
MOST_QUEUED = 5000


class Gap(NamedTuple):
    to_queue: Integers  # best first
    waiting: int
    unlisted: int  # stopped or merged, and so kept out of the queues
    unsettled: int

    @property
    def is_too_long(self) -> bool:
        return len(self.to_queue) > MOST_QUEUED


class Gaps:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence

    def of(self, curves: Sequence[Curve]) -> Gap:
        unlabelled = _best_first(curves, UNLABELLED)
        unsettled = len(_best_first(curves, UNSETTLED))
        if not len(unlabelled):
            return Gap(unlabelled, 0, 0, unsettled)
        listed = unlabelled[~np.isin(unlabelled, self._unlisted)]
        to_queue = listed[~np.isin(listed, self._queued)]
        return Gap(to_queue, len(listed) - len(to_queue), len(unlabelled) - len(listed), unsettled)

    @cached_property
    def _queued(self) -> Integers:
        rounds = self.evidence.project.rounds.live().exclude(kind=Round.Kind.LEARNED)
        if self.evidence.person:
            rounds = rounds.filter(labels_per_term=None)
        return integers(RoundTerm.objects.filter(round__in=rounds).values_list("term"), 1)[:, 0]

    @cached_property
    def _unlisted(self) -> Integers:
        terms = self.evidence.project.terms.values_list("pk")
        # Two queries, since each has an index of its own.
        either = terms.filter(is_stopped=True).union(terms.filter(merged_into__isnull=False))
        return integers(either, 1)[:, 0]


def _best_first(curves: Sequence[Curve], state: int) -> Integers:
    """The terms in this state, each at the best place that it has on any curve."""
    places = [np.flatnonzero(curve.ranked.states == state) for curve in curves]
    term_ids = np.concatenate([curve.term_ids[own] for curve, own in zip(curves, places, strict=True)])
    ordered = term_ids[np.concatenate(places).argsort(kind="stable")]
    _, first = np.unique(ordered, return_index=True)
    return ordered[np.sort(first)]
