"""Rounds in learned order, which are reported apart from the fixed rankings."""

from typing import NamedTuple

import numpy as np

from annotation.core.precision import STATES, Integers, Point
from annotation.models import Round, RoundTerm
from annotation.reports.precision import judged_terms
from annotation.reports.votes import integers, judged_in_other_rounds
from extraction.models import Project


class LearnedRound(NamedTuple):
    number: int
    round: Round
    term_ids: Integers
    states: Integers

    @property
    def point(self) -> Point:
        terms = np.bincount(self.states, minlength=STATES)[np.newaxis]
        return Point(len(self.states), terms, np.zeros_like(terms))


def has_learned_rounds(project: Project) -> bool:
    return Round.objects.filter(project=project, kind=Round.Kind.LEARNED).exists()


def learned_rounds(project: Project) -> list[LearnedRound]:
    """Each round's terms in the order that it queued them, with their settled classes."""
    numbered = enumerate(project.rounds.order_by("pk"), 1)
    rounds = {each: number for number, each in numbered if each.kind == Round.Kind.LEARNED}
    if not rounds:
        return []
    entries = (
        RoundTerm.objects.filter(round__in=list(rounds)).order_by("position").values_list("round", "term")
    )
    queued, judged = integers(entries, 2), dict(judged_terms(project, None).tolist())
    for term_id in judged_in_other_rounds(project):
        judged.pop(term_id, None)
    found = []
    for each, number in rounds.items():
        term_ids = queued[queued[:, 0] == each.pk, 1]
        states = np.array([judged.get(term_id, 0) for term_id in term_ids.tolist()], dtype=int)
        found.append(LearnedRound(number, each, term_ids, states))
    return found
