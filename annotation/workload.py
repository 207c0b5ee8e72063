"""How far each member and each round has come, for admins."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Count

from annotation.models import Assignment, Panelist, Round, RoundTerm
from annotation.queue import Progress
from extraction.models import Project

NOTHING = Progress(0, 0)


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
    shares = Assignment.objects.filter(panelist__in=members).values_list("panelist", "round", "is_labelled")
    by_member: defaultdict[int, Progress] = defaultdict(lambda: NOTHING)
    by_round: defaultdict[int, Progress] = defaultdict(lambda: NOTHING)
    for member_id, round_id, is_labelled, count in shares.annotate(Count("pk")):
        for totals, key in ((by_member, member_id), (by_round, round_id)):
            totals[key] = Progress(totals[key].labelled + is_labelled * count, totals[key].total + count)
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
