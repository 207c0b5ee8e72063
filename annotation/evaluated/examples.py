"""An example for each row of the evaluated list."""

from itertools import repeat

import numpy as np

from annotation.evaluated.entries import Entry, Scores
from extraction.contexts import latest_candidates, uses_at, varied_excerpts
from extraction.excerpts import Place, cut
from extraction.models import Run


def add_examples(run: Run | None, entries: list[Entry], width: int) -> None:
    """Quote each term from the current run or, failing that, keep the example that it had."""
    found = [entry for entry in entries if entry.scores and entry.scores.occurrence_count]
    if run and found:
        for entry, excerpt in zip(found, cut(_middle_uses(run, found), width), strict=True):
            entry.quote(excerpt)
    # A term keeps an example only if it was in use when it left, and one may be judged later.
    unquoted = {entry.id: entry for entry in entries if not entry.example}
    for term_id, excerpts in varied_excerpts(latest_candidates(unquoted).values(), 1, width).items():
        for excerpt in excerpts:
            unquoted[term_id].quote(excerpt)


def _middle_uses(run: Run, entries: list[Entry]) -> list[Place]:
    """A term's first use tends to be in a title or a table of contents."""
    # A merge's counts are sums, but its occurrences are those of its first member in the run.
    own = [_first_found(entry.members) if entry.members else entry.scores for entry in entries]
    middles = np.array([s.first_occurrence + min(s.domain_count, s.occurrence_count) // 2 for s in own if s])
    uses = uses_at(run.pk, middles)
    return list(map(Place, repeat(run.pk), *(uses[name].tolist() for name in uses.dtype.names or ())))


def _first_found(members: tuple[Entry, ...]) -> Scores | None:
    return next(member.scores for member in members if member.scores)
