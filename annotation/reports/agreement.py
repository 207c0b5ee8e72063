"""The agreement report's figures, for the pages and the command alike."""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from numpy.typing import NDArray

from annotation.core.agreement import (
    Weighting,
    alpha,
    fleiss_kappa,
    gwet_ac,
    raw_agreement,
    specific_agreement,
)
from annotation.core.estimate import Estimate
from annotation.core.patterns import Patterns, Ratings, is_class, patterns_of
from annotation.core.precision import ECONOMIC
from annotation.core.raters import cohen_kappa, confusion, strictness
from annotation.core.settling import CLASSES
from annotation.models import Panelist
from annotation.reports.votes import Stage, Votes

HEADLINE = "alpha_ordinal"
CLASS_GROUPS: list[tuple[int, ...]] = [*((value,) for value in CLASSES), ECONOMIC]
WEIGHTINGS: tuple[Weighting, ...] = ("plain", "linear", "quadratic")


class Coefficient(NamedTuple):
    name: Promise
    meaning: Promise
    compute: Callable[[Patterns], Estimate]


COEFFICIENTS = {
    HEADLINE: Coefficient(
        _("Krippendorff’s α, ordinal"),
        _("The headline. Neighbouring classes count as a smaller disagreement than distant ones."),
        partial(alpha, level="ordinal"),
    ),
    "alpha_nominal": Coefficient(
        _("Krippendorff’s α, nominal"),
        _("Every disagreement counts the same."),
        partial(alpha, level="nominal"),
    ),
    "alpha_interval": Coefficient(
        _("Krippendorff’s α, interval"),
        _("Takes the four classes to be evenly spaced."),
        partial(alpha, level="interval"),
    ),
    "fleiss_kappa": Coefficient(_("Fleiss’ κ"), _("Exact agreement, beyond chance."), fleiss_kappa),
    "gwet_ac2": Coefficient(
        _("Gwet’s AC2, quadratic weights"),
        _("Gives credit for near misses, and stays readable when one class dominates."),
        partial(gwet_ac, weighting="quadratic"),
    ),
    "gwet_ac1": Coefficient(
        _("Gwet’s AC1"), _("As AC2, but only exact agreement counts."), partial(gwet_ac, weighting="plain")
    ),
    "raw_agreement": Coefficient(
        _("Raw agreement"),
        _("How often two people chose the same class, with no allowance for chance."),
        raw_agreement,
    ),
}


class ClassAgreement(NamedTuple):
    classes: tuple[int, ...]
    seconded: Estimate
    alpha: Estimate  # of the choice between these classes and the rest


class Pair(NamedTuple):
    first: Panelist
    second: Panelist
    table: NDArray[np.integer]
    kappas: dict[Weighting, Estimate]

    @property
    def terms(self) -> int:
        return int(self.table.sum())

    @property
    def raw_agreement(self) -> float | None:
        return int(self.table.trace()) / self.terms if self.terms else None


class Habit(NamedTuple):
    """How one person uses the classes, on terms that someone else judged too."""

    person: Panelist
    counts: list[int]
    strictness: Estimate


def coefficient(key: str, ratings: Ratings) -> Estimate:
    return COEFFICIENTS[key].compute(patterns_of(ratings))


def coefficients(ratings: Ratings) -> dict[str, Estimate]:
    patterns = patterns_of(ratings)
    return {key: each.compute(patterns) for key, each in COEFFICIENTS.items()}


def class_agreements(ratings: Ratings) -> list[ClassAgreement]:
    patterns = patterns_of(ratings)
    agreements = []
    for classes in CLASS_GROUPS:
        seconded = specific_agreement(patterns, classes)
        binary = alpha(patterns.split(classes), "nominal") if seconded.terms else seconded
        agreements.append(ClassAgreement(classes, seconded, binary))
    return agreements


def pairs(votes: Votes, stage: Stage) -> list[Pair]:
    found = []
    for (first, own), (second, other) in combinations(zip(votes.people, votes.at(stage).T, strict=True), 2):
        table = confusion(own, other)
        found.append(Pair(first, second, table, {each: cohen_kappa(table, each) for each in WEIGHTINGS}))
    return found


def habits(votes: Votes, stage: Stage) -> list[Habit]:
    shared = votes.at(stage)[is_shared(votes.at(stage))]
    return [
        Habit(person, [int((own == value).sum()) for value in CLASSES], gap)
        for person, own, gap in zip(votes.people, shared.T, strictness(shared), strict=True)
    ]


def is_shared(ratings: Ratings) -> NDArray[np.bool_]:
    """Which terms have a class from two people or more."""
    return is_class(ratings).sum(axis=1) > 1


def single_votes(ratings: Ratings) -> int:
    return int((is_class(ratings).sum(axis=1) == 1).sum())
