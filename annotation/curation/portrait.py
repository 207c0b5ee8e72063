"""What the runs know of one term: its scores in each, and the terms around it."""

from typing import NamedTuple

import numpy as np

from annotation.curation.suggestions import suggested_pairs
from extraction import columns
from extraction.contexts import longer_terms
from extraction.core.keys import broader_keys
from extraction.models import Candidate, Project, Run, Term
from extraction.search import holding, matching

RUNS_SHOWN = 12
TERMS_SHOWN = 12


class InRun(NamedTuple):
    run: Run
    # Empty when the run didn't find the term.
    candidate: Candidate | None


class Relatives(NamedTuple):
    broader: list[Term]
    longer: list[Term]
    # Those that it is suggested to merge with.
    alike: list[Term]


def across_runs(term: Term) -> list[InRun]:
    """The latest runs first."""
    runs = list(term.project.runs.published().order_by("-number")[:RUNS_SHOWN])
    found = {candidate.run_id: candidate for candidate in term.candidates.filter(run__in=runs)}
    for run in runs:
        if run.pk in found:
            found[run.pk].run = run
    return [InRun(run, found.get(run.pk)) for run in runs]


def relatives_of(term: Term, candidate: Candidate | None) -> Relatives:
    keys = broader_keys(term.key)
    broader = sorted(term.project.terms.filter(key__in=keys), key=lambda each: keys.index(each.key))
    longer_ids = [each.term_id for each in longer_terms(candidate, TERMS_SHOWN)] if candidate else []
    alike_ids = [
        pair.variant_id if pair.main_id == term.pk else pair.main_id
        for pair in suggested_pairs(term.project) or []
        if term.pk in (pair.main_id, pair.variant_id)
    ]
    terms = Term.objects.in_bulk([*longer_ids, *alike_ids])
    return Relatives(broader, [terms[pk] for pk in longer_ids], [terms[pk] for pk in alike_ids])


def search_terms(project: Project, query: str) -> list[Term]:
    """The listed terms that hold every word of the query: the shortest, and of those the best ranked."""
    term_ids = []
    if run := project.current_run:
        rows = np.flatnonzero(matching(run, query))
        best = rows[columns.smallest_first(columns.column(run, "length")[rows], TERMS_SHOWN)]
        term_ids = columns.column(run, "term_id")[best].tolist()
    # The run may lack these.
    found = project.terms.filter(holding(query))
    named = found.filter(is_added=True).union(found.filter(is_corrected=True)).values_list("pk", flat=True)
    term_ids = list(dict.fromkeys([*sorted(named)[:TERMS_SHOWN], *term_ids]))
    terms = Term.objects.listed().in_bulk(term_ids)
    return sorted((terms[pk] for pk in term_ids if pk in terms), key=lambda term: term.length)[:TERMS_SHOWN]
