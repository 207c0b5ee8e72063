"""What a merge makes of the votes and decisions on its terms."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from annotation.core.settling import Basis, settle
from annotation.models import Decision, Outcome, Panelist, Vote
from annotation.outcomes import batches, expected_voters
from extraction.models import Project, Term


class Cast(NamedTuple):
    term_id: int
    panelist_id: int
    value: int


class Merge(NamedTuple):
    """A main term and its variants, judged as one."""

    variant_ids: list[int]
    # Every vote, those on the main term first.
    casts: list[Cast]
    # Each panellist counts once: by their vote on the main term, or else their latest on a variant.
    votes: dict[int, int]
    decision: Decision | None
    value: int | None
    # Empty when nobody has judged any of the terms.
    basis: str
    # Someone voted differently on two of the terms, or the terms had different classes.
    has_conflict: bool


def merges_of(project: Project, main_ids: Collection[int] | None = None) -> dict[int, Merge]:
    """The project's merges, or only those into these terms, by the id of the main term."""
    variants: defaultdict[int, list[int]] = defaultdict(list)
    merged = Term.objects.filter(merged_into__isnull=False, is_stopped=False)
    wanted = None if main_ids is None else set(main_ids)
    # Without the project in the query, the database reads only its small index of variants.
    for term_id, main_id, project_id in sorted(merged.values_list("pk", "merged_into", "project")):
        if project_id == project.pk and (wanted is None or main_id in wanted):
            variants[main_id].append(term_id)
    if not variants:
        return {}
    panel = set(Panelist.objects.filter(project=project).active().values_list("pk", flat=True))
    merges: dict[int, Merge] = {}
    for batch in batches(variants):
        merges |= _merges({main_id: variants[main_id] for main_id in batch}, panel)
    return merges


def with_variants(term_ids: list[int], merges: Mapping[int, Merge]) -> list[int]:
    """These terms, and then those that were merged into them."""
    return term_ids + [
        each for term_id in term_ids if term_id in merges for each in merges[term_id].variant_ids
    ]


def _merges(variants: dict[int, list[int]], panel: set[int]) -> dict[int, Merge]:
    main_of = {term_id: main_id for main_id, ids in variants.items() for term_id in (main_id, *ids)}
    casts: defaultdict[int, list[Cast]] = defaultdict(list)
    votes = Vote.objects.filter(term__in=main_of).cast().order_by("-made_at", "term", "panelist")
    for cast in map(Cast._make, votes.values_list("term", "panelist", "value")):
        casts[main_of[cast.term_id]].append(cast)
    expected = expected_voters(main_of, panel)
    classes: defaultdict[int, set[int | None]] = defaultdict(set)
    settled = Outcome.objects.filter(term__in=main_of, value__isnull=False)
    for term_id, value in settled.values_list("term", "value"):
        classes[main_of[term_id]].add(value)
    # The latest decision on the main term holds, or else the latest on a variant.
    rulings = sorted(Decision.objects.filter(term__in=main_of), key=lambda d: (d.term_id in variants, d.pk))
    decisions = {main_of[decision.term_id]: decision for decision in rulings}

    return {
        main_id: _merge(
            variant_ids,
            sorted(casts[main_id], key=lambda cast: cast.term_id not in variants),
            expected[main_id],
            decisions.get(main_id),
            len(classes[main_id]) > 1,
        )
        for main_id, variant_ids in variants.items()
    }


def _merge(
    variant_ids: list[int], casts: list[Cast], assigned: set[int], decision: Decision | None, differ: bool
) -> Merge:
    votes = {cast.panelist_id: cast.value for cast in reversed(casts)}
    if not votes and not decision:
        return Merge(variant_ids, [], {}, None, None, "", False)
    has_conflict = differ or any(cast.value != votes[cast.panelist_id] for cast in casts)
    value, basis = settle(votes, assigned, decision.value if decision else None)
    if basis == Basis.UNANIMOUS and has_conflict:
        basis = Basis.PROVISIONAL
    return Merge(variant_ids, casts, votes, decision, value, basis.value, has_conflict)
