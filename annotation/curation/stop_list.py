"""Terms that stay out of the queues and the evaluated list, whichever run finds them."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import transaction

from annotation.assignments import share_out
from annotation.curation.typed import save_new
from extraction.audit import audit
from extraction.core.messages import InputError, gettext_noop
from extraction.models import Project, Term
from extraction.turns import take_turn


@transaction.atomic
def stop(project: Project, terms: Sequence[Term], actor: User) -> list[Term]:
    """Gives those that weren't stopped yet. A merged variant stands for its main term."""
    take_turn(project.pk)
    main_ids = [term.merged_into_id or term.pk for term in save_new(project, terms)]
    stopped = _set(project, main_ids, is_stopped=True)
    for term in stopped:
        audit(project, actor, gettext_noop("Put “%(term)s” on the stop list.", term=term.text))
    return stopped


@transaction.atomic
def restore(term: Term, actor: User) -> None:
    take_turn(term.project.pk)
    if _set(term.project, [term.pk], is_stopped=False):
        audit(term.project, actor, gettext_noop("Took “%(term)s” off the stop list.", term=term.text))


def check_not_stopped(term: Term) -> None:
    if term.is_stopped:
        raise InputError(gettext_noop("“%(term)s” is on the stop list. Take it off first.", term=term.text))


def _set(project: Project, term_ids: list[int], is_stopped: bool) -> list[Term]:
    due = Term.objects.filter(pk__in=term_ids).exclude(is_stopped=is_stopped)
    changed = list(due.order_by("pk"))
    due.update(is_stopped=is_stopped)
    share_out(project, [term.pk for term in changed])
    return changed
