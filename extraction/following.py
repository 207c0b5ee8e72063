"""When a newer analyser gives a judged term another key, the term follows by its attested forms."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from extraction.audit import audit
from extraction.contexts import latest_candidates
from extraction.core.messages import gettext_noop
from extraction.core.result import Candidates, Result
from extraction.kept_terms import judged_ids, terms_among
from extraction.models import Project, Term
from extraction.store import update_rows


class Stray(NamedTuple):
    """A judged term whose key the new analyser no longer gives."""

    term: Term
    forms: list[str]
    uses: int


@dataclass
class Succession:
    """Which term each key of a new run belongs to. Terms change only in `apply`, as the run is published."""

    term_ids: dict[str, int]
    new_keys: list[tuple[str, int]] = field(default_factory=list)
    merges: list[tuple[int, int]] = field(default_factory=list)

    def take_over(self, key: str, term: Term) -> None:
        """An unjudged term that held the key gets the stray's old one, by way of a key that none has."""
        if holder := self.term_ids.get(key):
            self.new_keys += [(f"\n{holder}", holder), (key, term.pk), (term.key, holder)]
        else:
            self.new_keys.append((key, term.pk))
        self.term_ids[key] = term.pk

    def apply(self, project: Project) -> None:
        update_rows(Term, ["key"], self.new_keys)
        for variant_id, target_id in self.merges:
            _merge(project, Term.objects.get(pk=variant_id), Term.objects.get(pk=target_id))


def plan_succession(project: Project, result: Result) -> Succession:
    succession = Succession(dict(project.terms.values_list("key", "pk")))
    judged = judged_ids(project) if succession.term_ids else set()
    if not judged:
        return succession
    still_found = set(map(succession.term_ids.get, result.candidates.key))
    strays = list(_strays(project, judged - still_found, result.analyser_version))
    rows_by_form = _rows_by_form(result.candidates) if strays else {}
    # Only an analyser's first run merges, so that a merge which an admin has undone stays undone.
    may_merge = not project.runs.published().filter(analyser_version=result.analyser_version).exists()
    for stray in sorted(strays, key=lambda stray: (-stray.uses, stray.term.key)):
        if key := _new_key(stray, result.candidates, rows_by_form):
            holder = succession.term_ids.get(key)
            if holder not in judged:
                succession.take_over(key, stray.term)
            elif may_merge:
                succession.merges.append((stray.term.pk, holder))
    return succession


def _strays(project: Project, missing: set[int], version: str) -> Iterator[Stray]:
    """Under the analyser that last found it, a missing term has simply left the texts or the filters."""
    current = project.current_run
    for terms in terms_among(project, missing):
        candidates = latest_candidates([term.pk for term in terms])
        for term in terms:
            if last := candidates.get(term.pk):
                if last.run.analyser_version != version:
                    yield Stray(term, last.form_list, last.domain_count)
            # Once its runs are deleted, nothing says which analyser found it.
            elif term.last_forms or (current and current.analyser_version != version):
                yield Stray(term, (term.last_forms or term.text).split("|"), 0)


def _rows_by_form(candidates: Candidates) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for row, forms in enumerate(candidates.forms):
        for form in set(forms.lower().split("|")):
            rows[form].append(row)
    return rows


def _new_key(stray: Stray, candidates: Candidates, rows_by_form: dict[str, list[int]]) -> str | None:
    """The candidate that shares most of its forms, the commoner ones counting for more."""
    weights: defaultdict[int, float] = defaultdict(float)
    for place, form in enumerate(stray.forms, 1):
        for row in rows_by_form.get(form.lower(), ()):
            if candidates.length[row] == stray.term.length:
                weights[row] += 1 / place
    if not weights:
        return None
    return candidates.key[max(weights, key=lambda row: (weights[row], candidates.domain_count[row], -row))]


def _merge(project: Project, variant: Term, target: Term) -> None:
    """Both were judged, so both keep their votes, as in a merge that an admin makes and can undo."""
    target = target.merged_into or target
    if variant.merged_into_id or variant.is_stopped or target.is_stopped or variant == target:
        return
    variant.variants.update(merged_into=target)
    Term.objects.filter(pk=variant.pk).update(merged_into=target)
    message = gettext_noop(
        "Merged %(variant)s into %(term)s: the new analyser reads them as one term.",
        variant=variant.text,
        term=target.text,
    )
    audit(project, None, message)
