"""Keeps each panellist's queue in step with the rounds, the panel and curation."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from annotation.core.sharing import Dealer
from annotation.models import Assignment, Panelist, Round, RoundTerm, Vote
from annotation.outcomes import batches, lock_terms, refresh_outcomes
from extraction.models import Project
from extraction.store import insert_rows

Teams = defaultdict[int, set[int]]


class Place(NamedTuple):
    round_id: int
    position: int


def lock_queues(project: Project) -> None:
    """Make those who change a project's rounds or panel take turns."""
    list(Project.objects.filter(pk=project.pk).select_for_update(no_key=True).values("pk"))


@transaction.atomic
def share_out(project: Project, term_ids: Collection[int] | None = None) -> None:
    """Give these terms, or all, to whom the rounds call for, and take back the rest.

    Call it after stopping, merging or restoring terms. A labelled assignment always stays.
    """
    lock_queues(project)
    panel = list(project.panel.all())
    places, sizes = _called_for(project, term_ids)
    # Only where the votes agree does a class depend on who else is asked.
    agreed = {term_id for (term_id,) in _rows(project.outcomes.filter(spread=0), term_ids)}
    # A label that arrives meanwhile waits, and then finds the new assignments.
    for batch in batches(sorted(agreed.union(places))):
        lock_terms(batch)
    voters = _by_term(_rows(Vote.objects.filter(panelist__in=panel).cast(), term_ids, "panelist"))
    assignments = Assignment.objects.filter(panelist__in=panel)
    held = list(_rows(assignments, term_ids, "panelist", "pk", "round", "position"))
    teams = _teams(sizes, panel, voters, holders=_by_term(held))
    _replace(held, teams, places, voters)
    refresh_outcomes(project.pk, agreed)


def _replace(held: list[Any], teams: dict[int, set[int]], places: dict[int, Place], voters: Teams) -> None:
    stale, kept = [], set()
    for term_id, panelist_id, pk, round_id, position in held:
        is_wanted = panelist_id in teams.get(term_id, ()) and places[term_id] == (round_id, position)
        if is_wanted or panelist_id in voters[term_id]:
            kept.add((term_id, panelist_id))
        else:
            stale.append(pk)
    for batch in batches(stale):
        Assignment.objects.filter(pk__in=batch).delete()
    new = [
        (panelist_id, term_id, *places[term_id], panelist_id in voters[term_id])
        for term_id, team in teams.items()
        for panelist_id in sorted(team)
        if (term_id, panelist_id) not in kept
    ]
    insert_rows(Assignment, ["panelist_id", "term_id", "round_id", "position", "is_labelled"], new)


def _by_term(rows: Iterable[Any]) -> Teams:
    teams: Teams = defaultdict(set)
    for term_id, panelist_id, *_ in rows:
        teams[term_id].add(panelist_id)
    return teams


def _rows(rows: QuerySet[Any], term_ids: Collection[int] | None, *fields: str) -> Iterator[Any]:
    if term_ids is None:
        yield from rows.values_list("term", *fields)
    for batch in batches(term_ids or []):
        yield from rows.filter(term__in=batch).values_list("term", *fields)


def _called_for(
    project: Project, term_ids: Collection[int] | None
) -> tuple[dict[int, Place], dict[int, int | None]]:
    """Each term's place in the first round that has it, and the most labels that any round asks for."""
    rounds = {each.pk: each for each in project.rounds.in_queues()}
    entries = RoundTerm.objects.filter(round__in=rounds, term__merged_into=None, term__is_stopped=False)
    placed = [
        (_position(rounds[round_id], index), round_id, term_id)
        for term_id, round_id, index in _rows(entries, term_ids, "round", "position")
    ]
    places: dict[int, Place] = {}
    sizes: dict[int, int | None] = {}
    for position, round_id, term_id in sorted(placed):
        places.setdefault(term_id, Place(round_id, position))
        asked, so_far = rounds[round_id].labels_per_term, sizes.get(term_id, 1)
        sizes[term_id] = max(asked, so_far) if asked and so_far else None
    return places, sizes


def _position(of_round: Round, index: int) -> int:
    """Calibration comes first, also for someone who joins later; then the rounds as they were started."""
    return (of_round.kind != Round.Kind.CALIBRATION) << 48 | of_round.pk << 24 | index


def _teams(
    sizes: dict[int, int | None], panel: list[Panelist], voters: Teams, holders: Teams
) -> dict[int, set[int]]:
    """Who is to label each term. A size of None stands for the whole panel."""
    active = {member.pk for member in panel if not member.retired_at}
    # A sample panellist would never get round to a share.
    people = active - {member.pk for member in panel if member.is_model}
    dealer = Dealer(people)
    teams = dict.fromkeys(sizes, active)
    shared = {term_id: size for term_id, size in sizes.items() if size}
    for term_id, size in shared.items():
        waiting = (holders[term_id] & people) - voters[term_id]
        # Where more people hold a term than it needs, it is dealt again.
        is_overstaffed = len(voters[term_id]) + len(waiting) > size
        teams[term_id] = voters[term_id] | (set() if is_overstaffed else waiting)
        # Finished terms don't count, or a newcomer would be dealt everything until they caught up.
        if waiting and not is_overstaffed:
            dealer.count(teams[term_id])
    for term_id, size in shared.items():
        dealer.fill(teams[term_id], size)
    return teams
