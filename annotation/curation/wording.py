"""A term's dictionary form, definition and English equivalent."""

from django.contrib.auth.models import User
from django.db import transaction

from annotation.curation.flags import note_review, open_flags
from annotation.term_copies import refresh_term_copies
from extraction.audit import audit
from extraction.contexts import latest_candidates
from extraction.core.folding import fold
from extraction.core.messages import gettext_noop
from extraction.models import Term
from extraction.turns import take_turn


@transaction.atomic
def reword(
    term: Term,
    actor: User,
    text: str | None = None,
    definition: str | None = None,
    english: str | None = None,
) -> None:
    """Change what is given. An empty `text` hands the dictionary form back to the runs."""
    take_turn(term.project_id)
    term.refresh_from_db()
    if text is not None:
        _correct(term, text, actor)
    if definition not in (None, term.definition):
        term.definition = definition
        audit(term.project, actor, gettext_noop("Changed the definition of “%(term)s”.", term=term.text))
    if english not in (None, term.english):
        term.english = english
        message = gettext_noop("Changed the English equivalent of “%(term)s”.", term=term.text)
        audit(term.project, actor, message)
    term.save(update_fields=["text", "folded", "is_corrected", "definition", "english"])
    refresh_term_copies([term.pk])


def _correct(term: Term, text: str, actor: User) -> None:
    found = latest_candidates([term.pk]).get(term.pk)
    proposed = found.text if found else term.text
    text = text or proposed
    if text != term.text:
        message = gettext_noop("Corrected “%(old)s” to “%(new)s”.", old=term.text, new=text)
        audit(term.project, actor, message)
        term.text, term.folded, term.is_corrected = text, fold(text), text != proposed
        if open_flags(term.project).filter(term=term).exists():
            note_review(term)
