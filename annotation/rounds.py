"""Starting, holding back and withdrawing rounds of labelling."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from annotation.assignments import share_out
from annotation.core.sharing import shuffled_in_blocks
from annotation.models import Round, RoundTerm, Stratum
from annotation.round_terms import top_terms
from extraction.audit import audit
from extraction.columns import column
from extraction.core.messages import gettext_noop
from extraction.models import Project, Run
from extraction.turns import take_turn

DEFAULT_DEPTH = 650


@transaction.atomic
def start_round(
    project: Project,
    kind: Round.Kind,
    term_ids: Iterable[int],
    *,
    actor: User | None = None,
    run: Run | None = None,
    labels_per_term: int | None = None,
    first_rank: int | None = None,
    last_rank: int | None = None,
) -> Round:
    """Queue terms, given best first. Nobody is asked twice, and stopped and merged terms stay out."""
    take_turn(project.pk)
    started = project.rounds.create(
        kind=kind,
        run=run or project.current_run,
        labels_per_term=labels_per_term,
        first_rank=first_rank,
        last_rank=last_rank,
        holds_back_others=kind == Round.Kind.CALIBRATION,
    )
    if kind == Round.Kind.SAMPLE and started.run:
        drawn_from = column(started.run, "term_id")[(first_rank or 1) - 1 : last_rank]
        Stratum.objects.create(round=started, packed_term_ids=drawn_from.tobytes())
    chosen = _enter(started, term_ids)
    share_out(project, None if started.holds_back_others else chosen)
    message = gettext_noop(
        "Started round %(number)d (terms: %(count)d).", number=started.number(), count=len(chosen)
    )
    audit(project, actor, message)
    return started


def top_round(project: Project) -> Round | None:
    """The round that follows the top of the current run."""
    return project.rounds.exclude(depth=None).first()


@transaction.atomic
def follow_current_run(run: Run, **signal: Any) -> None:
    """Queue a new current run's top. Terms that left the top leave the queues of those yet to label them."""
    take_turn(run.project.pk)
    _point_at(top_round(run.project) or _default_round(run.project), run)


@transaction.atomic
def set_top(run: Run, depth: int, labels_per_term: int | None, actor: User | None) -> Round:
    """Choose how much of this run's list, and of later runs' lists, goes to how many people."""
    take_turn(run.project.pk)
    top = top_round(run.project) or _default_round(run.project)
    is_shared_anew = top.labels_per_term != labels_per_term
    top.depth, top.labels_per_term, top.withdrawn_at = depth, labels_per_term, None
    _point_at(top, run)
    if is_shared_anew:
        # Terms that have left the round still take from it how many votes they need.
        share_out(run.project)
    message = gettext_noop("Set round %(number)d to the top %(depth)d.", number=top.number(), depth=depth)
    audit(run.project, actor, message)
    return top


@transaction.atomic
def withdraw_round(withdrawn: Round, actor: User | None) -> None:
    """Take a round's unlabelled work out of the queues, unless another round asks for it too."""
    _update(withdrawn, withdrawn_at=timezone.now())
    audit(withdrawn.project, actor, gettext_noop("Withdrew round %(number)d.", number=withdrawn.number()))


@transaction.atomic
def reopen_round(reopened: Round, actor: User | None) -> None:
    _update(reopened, withdrawn_at=None, holds_back_others=False)
    audit(reopened.project, actor, gettext_noop("Reopened round %(number)d.", number=reopened.number()))


@transaction.atomic
def open_the_rest(project: Project, actor: User | None) -> None:
    """End calibration."""
    take_turn(project.pk)
    if project.rounds.holding_back().update(holds_back_others=False):
        share_out(project)
        audit(project, actor, gettext_noop("Ended calibration and opened the other rounds."))


def _default_round(project: Project) -> Round:
    return Round(project=project, kind=Round.Kind.TOP, depth=DEFAULT_DEPTH)


def _point_at(top: Round, run: Run) -> None:
    top.run = run
    top.save()
    before = set(top.entries.values_list("term", flat=True))
    top.entries.all().delete()
    share_out(top.project, before.union(_enter(top, top_terms(run, top.depth or 0))))


def _enter(into: Round, term_ids: Iterable[int]) -> list[int]:
    ordered = shuffled_in_blocks(list(dict.fromkeys(map(int, term_ids))), seed=into.kind)
    RoundTerm.objects.bulk_create(
        RoundTerm(round=into, term_id=term_id, position=position) for position, term_id in enumerate(ordered)
    )
    return ordered


def _update(changed: Round, **fields: Any) -> None:
    take_turn(changed.project.pk)
    Round.objects.filter(pk=changed.pk).update(**fields)
    own_terms = list(changed.entries.values_list("term", flat=True))
    share_out(changed.project, None if changed.holds_back_others else own_terms)
