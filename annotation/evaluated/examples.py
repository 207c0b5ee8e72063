"""An example for each row of the evaluated list."""

import numpy as np

from annotation.evaluated.entries import Entry
from annotation.outcomes import batches
from extraction.contexts import LINE_WIDTH, latest_candidates, varied_excerpts
from extraction.core.result import OCCURRENCE
from extraction.excerpts import Place, cut
from extraction.models import OccurrenceBlock, Run


def add_examples(run: Run | None, entries: list[Entry]) -> None:
    """Quote each term from the current run or, failing that, keep the example that it had."""
    found = [entry for entry in entries if entry.scores and entry.scores.occurrence_count]
    if run and found:
        for entry, excerpt in zip(found, cut(_first_uses(run, found), LINE_WIDTH), strict=True):
            entry.example, entry.example_source = excerpt.text, excerpt.document_name
    # A term keeps an example only if it was in use when it left, and one may be judged later.
    unquoted = {entry.id: entry for entry in entries if not entry.example}
    for term_id, excerpts in varied_excerpts(latest_candidates(unquoted).values(), 1).items():
        for excerpt in excerpts:
            unquoted[term_id].example, unquoted[term_id].example_source = excerpt.text, excerpt.document_name


def _first_uses(run: Run, entries: list[Entry]) -> list[Place]:
    firsts = np.array([entry.scores.first_occurrence for entry in entries if entry.scores])
    numbers, offsets = np.divmod(firsts, OccurrenceBlock.LENGTH)
    uses = np.empty(len(firsts), OCCURRENCE)
    for batch in batches(np.unique(numbers).tolist()):
        for number, packed in run.occurrence_blocks.filter(number__in=batch).values_list("number", "packed"):
            here = numbers == number
            uses[here] = np.frombuffer(packed, OCCURRENCE)[offsets[here]]
    return [Place(run.pk, *use) for use in uses.tolist()]
