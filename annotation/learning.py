"""Rounds of the most likely terms first, which the background worker keeps in learned order."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import islice

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, Max, OuterRef, QuerySet
from django.utils import timezone
from more_itertools import chunked

from annotation.assignments import share_out
from annotation.core.learning_pace import LABELS_A_RERANKING, TERMS_HELD
from annotation.evaluated.selection import unlisted_ids
from annotation.models import (
    Assignment,
    Decision,
    Label,
    Learning,
    Panelist,
    Round,
    RoundTerm,
    SetAside,
    Vote,
)
from annotation.queue import next_term_ids
from annotation.rounds import start_round
from extraction.models import Project, Run
from extraction.store import short_transaction
from extraction.turns import take_turn

# Fewer new labels than LABELS_A_RERANKING set off a re-ranking only when the last one is this old.
PATIENCE = timedelta(minutes=1)
# Few enough that a labeller never waits long for SQLite.
TERMS_A_COMMIT = 100
# The learner looks no further down a run.
DEEPEST_RANK = 100_000


@transaction.atomic
def start_learned_round(run: Run, size: int, labels_per_term: int | None, actor: User | None) -> Round | None:
    """It holds the run's best free terms until the worker first re-ranks it. None if no term is free."""
    project = run.project
    take_turn(project.pk)
    taken = _taken(project, None)
    best_first = run.candidates.filter(rank__lte=min(size + len(taken), DEEPEST_RANK)).order_by("rank")
    term_ids = [term_id for term_id in best_first.values_list("term", flat=True) if term_id not in taken]
    if not term_ids:
        return None
    started = start_round(
        project, Round.Kind.LEARNED, term_ids[:size], actor=actor, run=run, labels_per_term=labels_per_term
    )
    Learning.objects.create(round=started, size=size)
    return started


def due_for_reranking() -> Iterator[Learning]:
    """Cheap enough to ask every few seconds."""
    for learning in Learning.objects.select_related("round__project"):
        if _is_due(learning):
            yield learning


def rerank(learning: Learning) -> None:
    """Terms that anyone has judged or skipped keep their order. The likeliest free terms follow them."""
    # scikit-learn takes a second to import, and only the worker needs it.
    from annotation.learning_order import learned_order

    of_round, project = learning.round, learning.round.project
    # Noted first, so that a label which arrives meanwhile calls for another re-ranking.
    learning.last_label_id = Label.objects.aggregate(last=Max("pk", default=0))["last"]
    learning.last_decision_id = Decision.objects.aggregate(last=Max("pk", default=0))["last"]
    run = project.current_run
    likeliest = learned_order(run, DEEPEST_RANK) if run and not of_round.withdrawn_at else []

    before = list(of_round.entries.order_by("position", "term").values_list("term", flat=True))
    returned = list(_judged_after_leaving(of_round).order_by("pk").values_list("term", flat=True))
    if likeliest:
        held = _worked_on(of_round).union(*(next_term_ids(seat, TERMS_HELD) for seat in _at_work(of_round)))
        order = [term_id for term_id in before if term_id in held] + returned
        taken = _taken(project, of_round).union(order)
        order += islice((each for each in likeliest if each not in taken), max(learning.size - len(order), 0))
    else:
        order = before + returned
    _arrange(of_round, order)
    Round.objects.live().filter(pk=of_round.pk).update(run=run)
    learning.ranked_at = timezone.now()
    learning.save(update_fields=["last_label_id", "last_decision_id", "ranked_at"])


def _is_due(learning: Learning) -> bool:
    of_round, project = learning.round, learning.round.project
    if not learning.ranked_at:
        return True
    if _judged_after_leaving(of_round).exists():
        return True
    if of_round.withdrawn_at or not of_round.assignments.filter(is_labelled=False).exists():
        return False
    if (run := project.current_run) and run.pk != of_round.run_id:
        return True
    # With a join, the database would walk all of the project's terms and not just the latest rows.
    is_ours = Exists(project.terms.filter(pk=OuterRef("term")))
    labels = Label.objects.filter(is_ours, pk__gt=learning.last_label_id)
    decisions = Decision.objects.filter(is_ours, pk__gt=learning.last_decision_id)
    news = labels[:LABELS_A_RERANKING].count() + decisions[:LABELS_A_RERANKING].count()
    return news >= (1 if timezone.now() - learning.ranked_at > PATIENCE else LABELS_A_RERANKING)


def _judged_after_leaving(of_round: Round) -> QuerySet[SetAside]:
    """They return to the round: the rest of the panel must judge them, and the reports count them apart."""
    assigned = Assignment.objects.filter(panelist=OuterRef("panelist"), term=OuterRef("term"))
    unasked = Vote.objects.filter(term=OuterRef("term")).cast().exclude(Exists(assigned))
    return of_round.set_aside.filter(Exists(unasked))


def _worked_on(of_round: Round) -> set[int]:
    labelled, decided = (Exists(model.objects.filter(term=OuterRef("term"))) for model in (Label, Decision))
    return set(of_round.entries.filter(labelled | decided).values_list("term", flat=True))


def _at_work(of_round: Round) -> QuerySet[Panelist]:
    """Someone who has yet to label anything in the round is at no place in it that must be kept."""
    begun = of_round.assignments.filter(is_labelled=True).values("panelist")
    return of_round.project.panel.active().filter(pk__in=begun)


def _taken(project: Project, own: Round | None) -> set[int]:
    """The terms that are judged, in another open round, stopped or merged."""
    entries = RoundTerm.objects.filter(round__in=project.rounds.live().exclude(pk=own.pk if own else 0))
    sources = [
        project.outcomes.values_list("term", flat=True),
        entries.values_list("term", flat=True),
        entries.exclude(term__merged_into=None).values_list("term__merged_into", flat=True),
        unlisted_ids(project).tolist(),
    ]
    return set().union(*sources)


def _arrange(of_round: Round, order: list[int]) -> None:
    """In short commits, the head of the queue first. Stopping half-way leaves the round too long at worst."""
    placed = dict(of_round.entries.values_list("term", "position"))
    moves = [(term_id, position) for position, term_id in enumerate(order) if placed.get(term_id) != position]
    for part in chunked(moves, TERMS_A_COMMIT):
        term_ids = [term_id for term_id, _ in part]
        with short_transaction():
            take_turn(of_round.project.pk)
            RoundTerm.objects.bulk_create(
                [RoundTerm(round=of_round, term_id=term_id, position=position) for term_id, position in part],
                update_conflicts=True,
                unique_fields=["round", "term"],
                update_fields=["position"],
            )
            of_round.set_aside.filter(term__in=term_ids).delete()
            share_out(of_round.project, term_ids)
    for leaving in chunked(sorted(placed.keys() - order), TERMS_A_COMMIT):
        with short_transaction():
            take_turn(of_round.project.pk)
            of_round.entries.filter(term__in=leaving).delete()
            aside = [SetAside(round=of_round, term_id=term_id) for term_id in leaving]
            SetAside.objects.bulk_create(aside, ignore_conflicts=True)
            share_out(of_round.project, leaving)
