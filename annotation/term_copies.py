"""Keeps what votes and outcomes copy from their term in step with it."""

from collections.abc import Iterable
from typing import Any

from django.db.models import OuterRef

from annotation.models import Outcome, Vote
from annotation.outcomes import batches
from extraction.models import Term


def refresh_term_copies(term_ids: Iterable[int], **signal: Any) -> None:
    """Call this, while holding the project's turn, after a change to these terms' text or key."""
    own = Term.objects.filter(pk=OuterRef("term"))
    for batch in batches(term_ids):
        Vote.objects.filter(term__in=batch).update(folded=own.values("folded"))
        Outcome.objects.filter(term__in=batch).update(key=own.values("key"))
