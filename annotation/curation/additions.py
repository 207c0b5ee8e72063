"""Terms that the runs missed, or ranked too low to be asked about."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max

from annotation.assignments import share_out
from annotation.curation.quotations import quote_unfound
from annotation.curation.stop_list import check_not_stopped
from annotation.curation.typed import save_new, terms_meant
from annotation.models import Round, RoundTerm
from annotation.rounds import start_round, top_round
from extraction.audit import audit
from extraction.core.messages import InputError, gettext_noop
from extraction.models import Project, Term
from extraction.turns import take_turn


class Added(NamedTuple):
    queued: list[Term]
    # The panel had been asked about these before.
    known: list[Term]


def add_terms(project: Project, expressions: Sequence[str], actor: User) -> Added:
    meant = terms_meant(project, expressions)
    quote_unfound(project, [term for term in meant if not term.pk])
    with transaction.atomic():
        take_turn(project.pk)
        terms = list(dict.fromkeys(term.merged_into or term for term in save_new(project, meant)))
        for term in terms:
            check_not_stopped(term)
        asked = _asked_about([term.pk for term in terms])
        new = [term for term in terms if term.pk not in asked]
        new_ids = [term.pk for term in new]
        Term.objects.filter(pk__in=set(new_ids) - _passing(project, new_ids)).update(is_added=True)
        for term in new:
            audit(project, actor, gettext_noop("Added the term “%(term)s”.", term=term.text))
        _ask_about(project, new_ids, actor)
    return Added(new, [term for term in terms if term.pk in asked])


@transaction.atomic
def take_back(term: Term, actor: User) -> None:
    """Undo an addition, such as one that was mistyped."""
    take_turn(term.project.pk)
    if term.labels.exists() or term.decisions.exists():
        message = gettext_noop("“%(term)s” has labels. Put it on the stop list instead.", term=term.text)
        raise InputError(message)
    entries, _ = term.round_entries.filter(round__kind=Round.Kind.ADDED).delete()
    if Term.objects.filter(pk=term.pk, is_added=True).update(is_added=False) or entries:
        share_out(term.project, [term.pk])
        audit(term.project, actor, gettext_noop("Removed the added term “%(term)s”.", term=term.text))


def _asked_about(term_ids: Collection[int]) -> set[int]:
    """Those that an open round holds for good, as one in learned order doesn't."""
    entries = RoundTerm.objects.filter(term__in=term_ids, round__withdrawn_at=None)
    return set(entries.exclude(round__kind=Round.Kind.LEARNED).values_list("term", flat=True))


def _ask_about(project: Project, term_ids: list[int], actor: User | None) -> None:
    """Put terms that aren't `_asked_about` at the end of the round of added terms."""
    if not term_ids:
        return
    if open_round := project.rounds.live().filter(kind=Round.Kind.ADDED).last():
        last = open_round.entries.aggregate(last=Max("position", default=-1))["last"]
        RoundTerm.objects.bulk_create(
            RoundTerm(round=open_round, term_id=term_id, position=position)
            for position, term_id in enumerate(term_ids, last + 1)
        )
        share_out(project, term_ids)
    else:
        top = top_round(project)
        people = top.labels_per_term if top else None
        start_round(project, Round.Kind.ADDED, term_ids, actor=actor, labels_per_term=people)


def _passing(project: Project, term_ids: list[int]) -> set[int]:
    if not (run := project.current_run):
        return set()
    ranks = run.candidates.filter(term__in=term_ids).values_list("term", "rank")
    return {term_id for term_id, rank in ranks if rank <= run.passing_count}
