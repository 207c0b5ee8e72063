"""The terms that a curve lacks, and what is being done about them."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from annotation.core.precision import UNLABELLED, UNSETTLED, Integers
from annotation.core.settling import Basis
from annotation.models import Round, RoundTerm
from annotation.reports.precision import Curve, Evidence
from annotation.reports.votes import integers
from extraction.models import Term

# One press shouldn't queue months of work. A random sample suits a longer list.
MOST_QUEUED = 5000


class Gap(NamedTuple):
    to_queue: Integers
    waiting: int
    unlisted: int  # stopped or merged, and so kept out of the queues
    unsettled: int
    provisional: int  # counted by their median vote, which may yet change

    @property
    def is_too_long(self) -> bool:
        return len(self.to_queue) > MOST_QUEUED


class Gaps:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence

    def of(self, curves: Sequence[Curve]) -> Gap:
        unlabelled = _terms_in(curves, UNLABELLED)
        unsettled = len(_terms_in(curves, UNSETTLED))
        judged = np.concatenate([curve.term_ids[curve.ranked.states != UNLABELLED] for curve in curves])
        provisional = int(np.isin(self._provisional, judged).sum())
        if not len(unlabelled):
            return Gap(unlabelled, 0, 0, unsettled, provisional)
        listed = unlabelled[~np.isin(unlabelled, self._unlisted)]
        to_queue = listed[~np.isin(listed, self._queued)]
        waiting, unlisted = len(listed) - len(to_queue), len(unlabelled) - len(listed)
        return Gap(to_queue, waiting, unlisted, unsettled, provisional)

    @cached_property
    def _provisional(self) -> Integers:
        outcomes = self.evidence.project.outcomes.filter(basis=Basis.PROVISIONAL)
        return integers((outcomes.none() if self.evidence.person else outcomes).values_list("term"), 1)[:, 0]

    @cached_property
    def _queued(self) -> Integers:
        rounds = self.evidence.project.rounds.live().exclude(kind=Round.Kind.LEARNED)
        if self.evidence.person:
            rounds = rounds.filter(labels_per_term=None)
        return integers(RoundTerm.objects.filter(round__in=rounds).values_list("term"), 1)[:, 0]

    @cached_property
    def _unlisted(self) -> Integers:
        stopped = self.evidence.project.terms.filter(is_stopped=True).values_list("pk")
        # Of any project: naming this one would have SQLite pass over the small index of merged terms.
        merged = Term.objects.filter(merged_into__isnull=False).values_list("pk")
        return integers(stopped.union(merged, all=True), 1)[:, 0]


def best_first(curves: Sequence[Curve], term_ids: Integers) -> list[int]:
    """These terms, each at the best place that it has on any curve."""
    placed = [
        (place, int(curve.term_ids[place]))
        for curve in curves
        for place in np.flatnonzero(np.isin(curve.term_ids, term_ids))
    ]
    return list(dict.fromkeys(term_id for _, term_id in sorted(placed, key=lambda pair: pair[0])))


def _terms_in(curves: Sequence[Curve], state: int) -> Integers:
    term_ids = np.concatenate([curve.term_ids[curve.ranked.states == state] for curve in curves])
    return np.flatnonzero(np.bincount(term_ids))
