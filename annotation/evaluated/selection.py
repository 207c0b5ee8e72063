"""Which terms the evaluated list holds, and in what order.

It holds the current run's passing candidates and every term that was judged, added or made the main
term of a merge. They come by rank, and then those that the run doesn't find.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from django.db.models import Q, QuerySet
from numpy.typing import NDArray

from annotation.core.precision import ECONOMIC
from annotation.evaluated.merges import Merge, merges_of
from annotation.outcomes import batches
from extraction import columns
from extraction.models import Project, Run, Term
from extraction.search import holding, matching

ACCEPTED = frozenset(ECONOMIC)
# Beside the values of Basis: judged in any way, and not judged at all.
JUDGED, UNJUDGED = "judged", "unjudged"
MOST_WORDS = 3

Ids = NDArray[np.int64]


class Mark(StrEnum):
    ADDED = "added"
    NOT_FOUND = "not_found"
    MERGED = "merged"
    CONFLICT = "conflict"


@dataclass(frozen=True)
class Filters:
    search: str = ""
    classes: frozenset[int] = frozenset()
    basis: str = ""
    # 1, 2, or MOST_WORDS for that many and more.
    words: int | None = None
    mark: str = ""

    @property
    def admits_unjudged(self) -> bool:
        return self.basis in ("", UNJUDGED) and not self.classes

    def admits(self, merge: Merge) -> bool:
        return (
            (not self.classes or merge.value in self.classes)
            and self.basis in ("", merge.basis, JUDGED if merge.basis else UNJUDGED)
            and (self.mark != Mark.CONFLICT or merge.has_conflict)
        )


class Selection:
    """`ids` are the terms that pass the filters, in the list's order."""

    def __init__(self, project: Project, filters: Filters) -> None:
        self.project, self.filters = project, filters
        self.merges = merges_of(project)
        run = project.current_run
        in_run = columns.column(run, "term_id") if run else _ids([])
        chosen = self._marked(self._judged_or_curated(), in_run)
        ranked = self._ranked(run, in_run, chosen) if run else in_run
        ids = np.concatenate([ranked, self._unranked(chosen[~np.isin(chosen, in_run)])])
        self.ids: Ids = ids[~np.isin(ids, unlisted_ids(project))]

    def _judged_or_curated(self) -> Ids:
        filters, outcomes = self.filters, self.project.outcomes.all()
        mains = _ids([main_id] for main_id, merge in self.merges.items() if filters.admits(merge))
        if filters.mark in (Mark.MERGED, Mark.CONFLICT):
            return mains
        if filters.classes:
            outcomes = outcomes.filter(value__in=filters.classes)
        if filters.basis not in ("", JUDGED):
            outcomes = outcomes.filter(basis=filters.basis)
        ids = _ids(outcomes.values_list("term"))
        if filters.admits_unjudged:
            added = self.project.terms.filter(is_added=True, outcome=None)
            ids = np.concatenate([ids, _ids(added.values_list("pk"))])
        return np.concatenate([ids[~np.isin(ids, list(self.merges))], mains])

    def _marked(self, ids: Ids, in_run: Ids) -> Ids:
        if self.filters.mark not in (Mark.ADDED, Mark.NOT_FOUND):
            return ids
        is_added = np.isin(ids, _ids(self.project.terms.filter(is_added=True).values_list("pk")))
        if self.filters.mark == Mark.ADDED:
            return ids[is_added]
        pairs = _ids([each, main_id] for main_id, merge in self.merges.items() for each in merge.variant_ids)
        found_as_variant = pairs[1::2][np.isin(pairs[::2], in_run)]
        return ids[~(is_added | np.isin(ids, in_run) | np.isin(ids, found_as_variant))]

    def _ranked(self, run: Run, in_run: Ids, chosen: Ids) -> Ids:
        filters = self.filters
        kept = np.zeros(len(in_run), bool)
        kept[: run.passing_count] = filters.admits_unjudged and not filters.mark
        if filters.basis == UNJUDGED:
            judged = np.concatenate([_ids(self.project.outcomes.values_list("term")), _ids([self.merges])])
            kept &= ~np.isin(in_run, judged)
        kept |= np.isin(in_run, chosen)
        if filters.words:
            kept &= np.minimum(columns.column(run, "length"), MOST_WORDS) == filters.words
        if filters.search:
            kept &= matching(run, filters.search) | np.isin(in_run, _ids(self._mains_of_matching_variants()))
        return in_run[kept]

    def _unranked(self, ids: Ids) -> Ids:
        words, terms = self.filters.words, Term.objects.all()
        if not (words or self.filters.search):
            return np.sort(ids)
        if words:
            terms = terms.filter(Q(length__gte=words) if words == MOST_WORDS else Q(length=words))
        if self.filters.search:
            terms = terms.filter(holding(self.filters.search) | Q(pk__in=self._mains_of_matching_variants()))
        found = (terms.filter(pk__in=batch).values_list("pk", flat=True) for batch in batches(ids.tolist()))
        return np.sort(_ids(found))

    def _mains_of_matching_variants(self) -> QuerySet:
        return _variants().filter(holding(self.filters.search)).values_list("merged_into")


def unlisted_ids(project: Project) -> Ids:
    """Stopped and merged terms. Each kind has a small index, which spares a look at every term."""
    return _ids(project.terms.filter(is_stopped=True).union(_variants(), all=True).values_list("pk"))


def _variants() -> QuerySet[Term]:
    return Term.objects.filter(merged_into__isnull=False)


def _ids(rows: Iterable[Iterable[int]]) -> Ids:
    return np.array([each for row in rows for each in row], np.int64)
