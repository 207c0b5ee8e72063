"""A project's votes as arrays."""

from dataclasses import dataclass, replace
from itertools import chain, compress
from typing import Any

import numpy as np
from django.db import models
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _
from numpy.typing import NDArray

from annotation.core.patterns import Ratings
from annotation.models import Assignment, Panelist, Round, RoundTerm, Vote
from extraction.models import Project


class Stage(models.TextChoices):
    INDEPENDENT = "independent", _("Independent labels")
    DISCUSSED = "discussed", _("After discussion")


class Length(models.TextChoices):
    ANY = "any", _("Any length")
    WORDS = "words", _("Single words")
    PHRASES = "phrases", _("Phrases")
    TWO = "two", _("Two words")
    LONGER = "longer", _("Three words or more")

    def fits(self, lengths: NDArray[np.integer]) -> NDArray[np.bool_]:
        shortest = {Length.PHRASES: 2, Length.TWO: 2, Length.LONGER: 3}.get(self, 0)
        longest = {Length.WORDS: 1, Length.TWO: 2}.get(self)
        return (lengths >= shortest) & (longest is None or lengths <= longest)


@dataclass(frozen=True)
class Votes:
    people: list[Panelist]  # the columns of the ratings
    term_ids: NDArray[np.integer]  # their rows, in ascending order
    lengths: NDArray[np.integer]
    independent: Ratings
    discussed: Ratings

    def at(self, stage: Stage) -> Ratings:
        return self.independent if stage == Stage.INDEPENDENT else self.discussed

    def where(self, kept: NDArray[np.bool_]) -> "Votes":
        columns = ("term_ids", "lengths", "independent", "discussed")
        return replace(self, **{name: getattr(self, name)[kept] for name in columns})


def people_of(project: Project) -> list[Panelist]:
    """The panel and retired members who voted, in an order that is the same in any database."""
    has_voted = Exists(Vote.objects.filter(panelist=OuterRef("pk")))
    return sorted(project.panel.filter(Q(retired_at=None) | has_voted).select_related("user"), key=str)


def load_votes(project: Project, learned: bool = False) -> Votes:
    """The votes on the fixed rankings' terms or, apart from them, on those that only learned order chose."""
    people = people_of(project)
    rows = Vote.objects.filter(panelist__in=people).values_list(
        "term", "panelist", "term__length", "independent_value", "value"
    )
    table = integers(rows, 5)
    table = table[np.isin(table[:, 0], learned_only(project)) == learned]
    term_ids, first, row = np.unique(table[:, 0], return_index=True, return_inverse=True)
    seats = np.array([person.pk for person in people], dtype=int)
    column = seats.argsort()[np.searchsorted(np.sort(seats), table[:, 1])]
    ratings = np.zeros((2, len(term_ids), len(people)), dtype=np.int8)
    ratings[:, row, column] = table[:, 3:].T
    has_voted = ratings.any(axis=(0, 1))
    independent, discussed = ratings[:, :, has_voted]
    return Votes(list(compress(people, has_voted.flat)), term_ids, table[first, 2], independent, discussed)


def learned_only(project: Project) -> NDArray[np.integer]:
    """Terms judged only because a model expected them to be good. They would flatter a ranking."""
    learned = Round.objects.filter(project=project, kind=Round.Kind.LEARNED)
    chosen = RoundTerm.objects.filter(round__in=learned).exclude(_asked_by_another_round())
    # A main term has an assignment and no entry, where the round chose its variant.
    asked = Assignment.objects.filter(round__in=learned, is_labelled=True)
    # A model can pick the likely terms out of what a withdrawn round left unlabelled.
    live = RoundTerm.objects.filter(term=OuterRef("term"), round__withdrawn_at=None)
    fixed = Exists(live.exclude(round__kind__in=[Round.Kind.LEARNED, Round.Kind.ADDED]))
    term_ids = chosen.exclude(fixed).values_list("term").union(asked.exclude(fixed).values_list("term"))
    return integers(term_ids, 1)[:, 0]


def judged_in_other_rounds(project: Project) -> set[int]:
    """Terms that a learned round chose, but that another round got the labels for."""
    entries = RoundTerm.objects.filter(round__project=project, round__kind=Round.Kind.LEARNED)
    labelled = Assignment.objects.filter(term=OuterRef("term"), round=OuterRef("round"), is_labelled=True)
    return set(
        entries.filter(_asked_by_another_round()).exclude(Exists(labelled)).values_list("term", flat=True)
    )


def _asked_by_another_round() -> Exists:
    labelled = Assignment.objects.filter(term=OuterRef("term"), is_labelled=True)
    return Exists(labelled.exclude(round__kind=Round.Kind.LEARNED))


def integers(rows: QuerySet[Any, tuple[Any, ...]], width: int, null: int = 0) -> NDArray[np.integer]:
    # Floats take NULL as NaN. Coalescing in the query would have Django convert every cell.
    cells = np.fromiter(chain.from_iterable(rows), dtype=float)
    return np.nan_to_num(cells, nan=null).astype(np.int64).reshape(-1, width)
