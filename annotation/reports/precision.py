"""Published rankings, set beside what the panel has said of their terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotation.core.precision import (
    PAPER_DEPTH,
    UNLABELLED,
    UNSETTLED,
    Integers,
    Point,
    Ranked,
    cutoffs,
    precision_curve,
)
from annotation.models import Outcome, Panelist, RoundTerm, Stratum, Vote
from annotation.reports.votes import Length, integers, learned_only
from extraction.columns import column
from extraction.core.result import Measure
from extraction.models import Project, Ranking, Run

# Curves go past the paper's depth as far as this share of the run's own list is labelled.
WELL_COVERED = 0.8


@dataclass(frozen=True)
class Curve:
    run: Run
    measure: Measure
    term_ids: Integers
    ranked: Ranked

    @cached_property
    def points(self) -> list[Point]:
        return precision_curve(self.ranked, cutoffs(len(self.term_ids)))

    def top(self, n: int) -> "Curve":
        ranked = Ranked(self.ranked.states[:n], self.ranked.strata[:n], self.ranked.is_sampled[:n])
        return Curve(self.run, self.measure, self.term_ids[:n], ranked)


class Depths(NamedTuple):
    head: int  # the part that is meant to be labelled in full, which average precision needs
    whole: int  # as far as a random sample reaches


class Evidence:
    """What is known of each term: the settled classes or one person's, and the random samples.

    The arrays are indexed by term id, since a search would cost too much on ten long rankings.
    """

    def __init__(self, project: Project, person: Panelist | None = None) -> None:
        self.project, self.person = project, person
        self.learned_only = learned_only(project)
        judged, samples = judged_terms(project, person), _samples(project)
        every_id = [judged[:, 0], self.learned_only, *(stratum for stratum, _ in samples)]
        # The last place stays empty, and stands for every higher id.
        size = max(int(ids.max(initial=0)) for ids in every_id) + 2
        self._known = Ranked(*(np.zeros(size, dtype=dtype) for dtype in (np.int8, np.int16, bool)))
        self._known.states[judged[:, 0]] = judged[:, 1]
        self._known.states[self.learned_only] = UNLABELLED
        for stratum, drawn in samples:
            # Where samples overlap, the shared part is a stratum of its own.
            _, parts = np.unique(self._known.strata[stratum], return_inverse=True)
            self._known.strata[stratum] = self._known.strata.max() + 1 + parts
            self._known.is_sampled[drawn[np.isin(drawn, stratum)]] = True

    def of(self, term_ids: Integers) -> Ranked:
        columns: list[NDArray] = [self._known.states, self._known.strata, self._known.is_sampled]
        return Ranked(*(column.take(term_ids, mode="clip") for column in columns))

    def curves(
        self, runs: Sequence[Run], measures: Sequence[Measure], length: Length, depth: int
    ) -> list[Curve]:
        tops = _orders(runs, measures, length, depth)
        return [Curve(run, measure, top, self.of(top)) for (run, measure), top in tops.items()]

    def natural_depths(self, run: Run, length: Length) -> Depths:
        """How far down the run's own list the panel has gone."""
        ranked = self.of(_orders([run], [Measure.RUN], length)[run, Measure.RUN])
        judged = np.cumsum(ranked.states != UNLABELLED)
        head = max([PAPER_DEPTH, *(n for n in cutoffs(len(judged)) if judged[n - 1] >= WELL_COVERED * n)])
        # A sample may reach below the filter line, where only the other rankings go.
        candidates = self.of(column(run, "term_id")[length.fits(column(run, "length"))])
        return Depths(head, max(head, int(np.flatnonzero(candidates.strata).max(initial=0)) + 1))


def judged_terms(project: Project, person: Panelist | None) -> Integers:
    """Rows of term id and state."""
    if person:
        return integers(Vote.objects.filter(panelist=person).cast().values_list("term", "value"), 2)
    outcomes = Outcome.objects.filter(project=project)
    return integers(outcomes.values_list("term", "value"), 2, null=UNSETTLED)


def _orders(
    runs: Sequence[Run], measures: Sequence[Measure], length: Length, depth: int | None = None
) -> dict[tuple[Run, Measure], Integers]:
    """Each ranking's best term ids of this length. One that the run lacks is empty."""
    orders = {(run, measure): np.zeros(0, dtype=int) for run in runs for measure in measures}
    by_id = {run.pk: run for run in runs}
    for ranking in Ranking.objects.filter(run__in=runs, measure__in=measures):
        term_ids = (
            ranking.term_ids if length == Length.ANY else ranking.term_ids[length.fits(ranking.lengths)]
        )
        orders[by_id[ranking.run_id], Measure(ranking.measure)] = term_ids[:depth]
    return orders


def _samples(project: Project) -> list[tuple[Integers, Integers]]:
    """For each random sample, the terms that it was drawn from and the terms drawn."""
    strata = dict(Stratum.objects.filter(round__project=project).values_list("round", "packed_term_ids"))
    drawn = integers(RoundTerm.objects.filter(round__in=list(strata)).values_list("round", "term"), 2)
    return [
        (np.frombuffer(strata[round_id], Ranking.TERM_ID), drawn[drawn[:, 0] == round_id, 1])
        for round_id in sorted(strata)
    ]
