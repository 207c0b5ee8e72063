"""Keeps each judged term's class in step with its votes, assignments and decisions."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from django.db import transaction
from more_itertools import chunked

from annotation.core.settling import settle, spread
from annotation.models import Assignment, Decision, Outcome, Panelist, RoundTerm, Vote
from extraction.models import Term
from extraction.store import insert_rows
from extraction.turns import take_turn

Item = TypeVar("Item")

# Well under SQLite's limit on a query's parameters.
BATCH = 5000
COLUMNS = ("term_id", "project_id", "value", "basis", "spread", "is_disputed", "key")


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    return chunked(items, BATCH)


@transaction.atomic(savepoint=False)
def refresh_outcomes(project_id: int, term_ids: Collection[int]) -> None:
    """Call this after any change to these terms' votes, assignments or decisions, or to the panel."""
    take_turn(project_id)
    panel = set(Panelist.objects.filter(project_id=project_id).active().values_list("pk", flat=True))
    for batch in batches(sorted(term_ids)):
        due = set(_outcomes(project_id, batch, panel))
        stored = set(Outcome.objects.filter(term_id__in=batch).values_list(*COLUMNS))
        if due != stored:
            Outcome.objects.filter(term_id__in=[row[0] for row in stored - due]).delete()
            insert_rows(Outcome, COLUMNS, due - stored)


def _outcomes(project_id: int, term_ids: list[int], panel: set[int]) -> Iterator[tuple[Any, ...]]:
    """The COLUMNS of each judged term's Outcome."""
    votes: defaultdict[int, dict[int, int]] = defaultdict(dict)
    keys: dict[int, str] = {}
    cast = Vote.objects.filter(term_id__in=term_ids).cast()
    rows: Iterable[Any] = cast.values_list("term_id", "panelist_id", "value", "term__key")
    for term_id, panelist_id, vote, key in rows:
        votes[term_id][panelist_id], keys[term_id] = vote, key
    rulings = Decision.objects.filter(term_id__in=term_ids).order_by("pk")
    decisions = {decision.term_id: decision for decision in rulings}
    if unvoted := decisions.keys() - keys.keys():
        keys.update(Term.objects.filter(pk__in=unvoted).values_list("pk", "key"))
    expected = _expected_where_it_matters(votes, panel)

    for term_id in sorted(votes.keys() | decisions.keys()):
        decision = decisions.get(term_id)
        value, basis = settle(
            votes[term_id], expected.get(term_id, panel), decision.value if decision else None
        )
        width = spread(votes[term_id])
        disputed = _is_reopened(decision, votes[term_id]) if decision else width > 0
        yield term_id, project_id, value, basis.value, width, disputed, keys[term_id]


def _expected_where_it_matters(votes: Mapping[int, dict[int, int]], panel: set[int]) -> dict[int, set[int]]:
    """Only agreeing votes from part of the panel, with nobody still at work on the term, may be unanimous."""
    agreed = {term_id for term_id, own in votes.items() if not (spread(own) or panel <= own.keys())}
    if agreed:
        waiting = Assignment.objects.filter(term__in=agreed, is_labelled=False).values_list(
            "term", "panelist"
        )
        agreed -= {term_id for term_id, panelist_id in waiting if panelist_id in panel}
    return expected_voters({term_id: term_id for term_id in agreed}, panel) if agreed else {}


def expected_voters(main_of: Mapping[int, int], panel: set[int]) -> dict[int, set[int]]:
    """Who is to judge each main term, given the terms that count as it.

    One that no round chose, or that too few have, is the whole panel's.
    """
    teams: defaultdict[int, set[int]] = defaultdict(set)
    # A lone vote doesn't become unanimous because the others' work on the term was withdrawn.
    needed: defaultdict[int, int] = defaultdict(lambda: 2)
    rows = Assignment.objects.filter(term_id__in=list(main_of))
    for term_id, panelist_id, size in rows.values_list("term_id", "panelist_id", "round__labels_per_term"):
        teams[main_of[term_id]].add(panelist_id)
        if size == 1:
            needed[main_of[term_id]] = 1
    # Work that waits for a calibration round is in no queue, but is still to come.
    live = RoundTerm.objects.filter(round__withdrawn_at=None)
    for asked in ("term", "term__merged_into"):
        entries = live.filter(**{f"{asked}__in": list(main_of)})
        for term_id, size in entries.values_list(asked, "round__labels_per_term"):
            needed[main_of[term_id]] = max(needed[main_of[term_id]], size or len(panel))
    return {
        main: teams[main] & panel if len(teams[main]) >= needed[main] else panel for main in main_of.values()
    }


def _is_reopened(decision: Decision, votes: dict[int, int]) -> bool:
    """Whether a vote has changed since the decision, or a late one differs from it."""
    then = {int(panelist_id): value for panelist_id, value in decision.votes.items()}
    return any(votes.get(voter) != then.get(voter, decision.value) for voter in then.keys() | votes.keys())
