"""How far each member and each round has come, for admins."""

from typing import NamedTuple

from django.db.models import Count

from annotation.models import Panelist, Round, RoundTerm
from annotation.queue import Progress, progress_by, shares_of
from extraction.models import Project


class MemberRow(NamedTuple):
    member: Panelist
    progress: Progress


class RoundRow(NamedTuple):
    round: Round
    terms: int
    # Of the labels that no earlier round had asked for.
    progress: Progress
    is_held_back: bool


def workload(project: Project) -> tuple[list[MemberRow], list[RoundRow]]:
    members = list(project.panel.select_related("user"))
    rounds = list(project.rounds.select_related("run").order_by("pk"))
    shares = shares_of(members)
    by_member, by_round = progress_by("panelist", shares), progress_by("round", shares)
    sizes = dict(RoundTerm.objects.filter(round__in=rounds).values_list("round").annotate(Count("pk")))
    is_calibrating = project.rounds.holding_back().exists()
    return (
        [MemberRow(member, by_member[member.pk]) for member in members],
        [
            RoundRow(
                each, sizes.get(each.pk, 0), by_round[each.pk], is_calibrating and not each.holds_back_others
            )
            for each in rounds
        ],
    )
