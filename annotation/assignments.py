"""Keeps each panellist's queue in step with the rounds, the panel and curation."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from annotation.core.settling import FINAL, Basis
from annotation.core.sharing import Dealer
from annotation.models import Assignment, Panelist, Round, RoundTerm, Vote
from annotation.outcomes import batches, refresh_outcomes
from extraction.models import Project, Term
from extraction.store import insert_rows
from extraction.turns import take_turn

Teams = defaultdict[int, set[int]]


class Place(NamedTuple):
    round_id: int
    position: int


@transaction.atomic
def share_out(
    project: Project, term_ids: Collection[int] | None = None, *, deals_again: bool = False
) -> None:
    """Give these terms, or all, to whom the rounds call for, and take back the rest.

    Call it after stopping, merging or restoring terms. A labelled assignment always stays.
    `deals_again` frees the shared terms that nobody has begun, so that a newcomer gets an even part.
    """
    take_turn(project.pk)
    panel = list(project.panel.all())
    main_of = _variants(project.pk)
    if term_ids is not None:
        mains = {main_of.get(term_id, term_id) for term_id in term_ids}
        term_ids = {*mains, *(variant for variant, main in main_of.items() if main in mains)}
    places, sizes = _called_for(project, term_ids, main_of)
    active = {member.pk for member in panel if not member.retired_at}
    voters = _by_term(_rows(Vote.objects.filter(panelist__in=panel).cast(), term_ids, "panelist"))
    assignments = Assignment.objects.filter(panelist__in=panel)
    held = list(_rows(assignments, term_ids, "panelist", "pk", "round", "position"))
    holders = _by_term(row for row in held if voters[row[0]] or not deals_again)
    _replace(held, _teams(sizes, panel, voters, holders), places, voters)
    _refresh_classes(project, term_ids, active, voters, main_of)


def _refresh_classes(
    project: Project,
    term_ids: Collection[int] | None,
    active: set[int],
    voters: Teams,
    main_of: dict[int, int],
) -> None:
    # Only where the votes agree does a class depend on who is asked, and not once everyone has answered.
    agreed = project.outcomes.filter(spread=0, basis__in=[Basis.UNANIMOUS, Basis.PROVISIONAL])
    changing = [
        term_id
        for term_id, basis in _rows(agreed, term_ids, "basis")
        if basis != Basis.UNANIMOUS or not active <= voters[term_id]
    ]
    variants = [term_id for term_id in changing if term_id in main_of]
    before = set(_rows(project.outcomes.all(), variants, "basis"))
    refresh_outcomes(project.pk, changing)
    if changed := before - set(_rows(project.outcomes.all(), variants, "basis")):
        share_out(project, [term_id for term_id, _ in changed])


def follow_variants(project_id: int, term_ids: Collection[int]) -> None:
    """Whether a main term is asked about depends on whether its variants are settled."""
    if variants := _variants(project_id).keys() & term_ids:
        share_out(Project.objects.get(pk=project_id), variants)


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


def _variants(project_id: int) -> dict[int, int]:
    """Each one's main term. Without the project in the query, the database reads only a small index."""
    merged = Term.objects.filter(merged_into__isnull=False).values_list("pk", "merged_into", "project")
    return {pk: main for pk, main, owner in merged if owner == project_id}


def _entries(
    rounds: dict[int, Round], term_ids: Collection[int] | None, main_of: dict[int, int]
) -> Iterator[tuple[int, int, int]]:
    """Term, round and position. Where a variant is still to be judged, its main term takes its place."""
    entries = RoundTerm.objects.filter(round__in=rounds, term__is_stopped=False)
    yield from _rows(entries.filter(term__merged_into=None), term_ids, "round", "position")
    variants = main_of.keys() if term_ids is None else main_of.keys() & term_ids
    of_variants = entries.filter(term__merged_into__is_stopped=False)
    rows = _rows(of_variants, variants, "round", "position", "term__outcome__basis")
    for term_id, round_id, index, basis in rows:
        # A learned round puts another term in the place of one that nobody has begun.
        if basis not in FINAL and (basis or rounds[round_id].kind != Round.Kind.LEARNED):
            yield main_of[term_id], round_id, index


def _called_for(
    project: Project, term_ids: Collection[int] | None, main_of: dict[int, int]
) -> tuple[dict[int, Place], dict[int, int | None]]:
    """Each term's place in the first round that has it, and the most labels that any round asks for."""
    rounds = {each.pk: each for each in project.rounds.in_queues()}
    placed = [
        (_position(rounds[round_id], index), round_id, term_id)
        for term_id, round_id, index in _entries(rounds, term_ids, main_of)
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
