"""Terms side by side, with what the panel made of each."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.contrib.auth.models import User

from annotation.access import note_shown_others
from annotation.discussions import Standing, show_standings
from annotation.evaluated.merges import Merge, merges_of
from extraction.models import Candidate, Project, Term


class Side(NamedTuple):
    """A term as it stands with the variants that it has."""

    standing: Standing
    # Its own row in the current run, if it has one.
    candidate: Candidate | None
    value: int | None
    # By panellist id.
    votes: dict[int, int]

    @property
    def term(self) -> Term:
        return self.standing.term

    def conflicts_with(self, other: "Side") -> bool:
        """As `Merge.has_conflict` would have it, were the two merged."""
        classes = {self.value, other.value} - {None}
        return len(classes) > 1 or any(
            other.votes.get(voter, own) != own for voter, own in self.votes.items()
        )


def show_sides(
    user: User, project: Project, term_ids: Sequence[int], merges: Mapping[int, Merge] | None = None
) -> dict[int, Side]:
    """By term id. The user counts as having seen the votes on them, and on their variants.

    A caller that already has the merges into just these terms passes them.
    """
    if merges is None:
        merges = merges_of(project, term_ids)
    every_id = list({*term_ids, *(each for merge in merges.values() for each in merge.variant_ids)})
    run = project.current_run
    found = {each.term_id: each for each in run.candidates.filter(term__in=every_id)} if run else {}
    sides = {}
    for standing in show_standings(user, every_id):
        term_id = standing.term.pk
        if merge := merges.get(term_id):
            value, votes = merge.value, merge.votes
        else:
            value = standing.outcome.value if standing.outcome else None
            votes = {vote.panelist_id: vote.value for vote in standing.votes if vote.value}
        sides[term_id] = Side(standing, found.get(term_id), value, votes)
    # A merged class also tells of votes on the terms beside the one that the user judged.
    informed = [
        term_id
        for main_id, merge in merges.items()
        if merge.decision or len(merge.votes) > 1
        for term_id in (main_id, *merge.variant_ids)
        if (own := sides[term_id].standing.own_vote) and not own.shown_others_at
    ]
    note_shown_others(user, informed)
    return sides
