"""When a newer analyser gives a term another key, the term follows by its attested forms."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from extraction.contexts import latest_candidates
from extraction.core.keys import BEFORE_GROUP
from extraction.core.result import Candidates, Result
from extraction.kept_terms import ids_in_use, judged_ids, terms_among
from extraction.models import Project, Term
from extraction.signals import terms_became_one, terms_renamed
from extraction.store import update_rows
from extraction.turns import take_turn


class Stray(NamedTuple):
    """A term as it was last known. Queued ones count: a first label may come while the run is saved."""

    term: Term
    forms: list[str]
    uses: int

    def outweighs(self, other: "Stray") -> bool:
        """The votes on a merge's main term count first, so that should be the one which had the uses."""
        return self.uses > other.uses > 0 and not (other.term.is_stopped or other.term.merged_into_id)


@dataclass
class Succession:
    """Which term each key of a new run belongs to. Terms change only in `apply`, as the run is published."""

    term_ids: dict[str, int]
    # By term id.
    new_keys: dict[int, str] = field(default_factory=dict)
    merges: list[tuple[int, int]] = field(default_factory=list)

    def move(
        self, moves: dict[int, str], strays: dict[int, Stray], judged: set[int], may_merge: bool
    ) -> None:
        """`moves` holds the key that each of these terms belongs under, the best claim first."""
        for pk in moves:
            self.vacate(strays[pk].term.key, pk)
        blocked = []
        for pk, key in moves.items():
            stray, holder = strays[pk], self.term_ids.get(key)
            # Stopping a misread piece such as κεφαλαίου says nothing against κεφάλαιο.
            has_claim = pk in judged and not stray.term.is_stopped
            if not holder or (has_claim and holder not in judged):
                self.give(key, pk)
            elif not (has_claim and may_merge):
                blocked.append(stray.term)
            elif holder in strays and stray.outweighs(strays[holder]):
                self.give(key, pk)
                self.merges.append((holder, pk))
            else:
                self.merges.append((pk, holder))
        for term in blocked:
            if term.key not in self.term_ids:
                self.give(term.key, term.pk)

    def give(self, key: str, term_id: int) -> None:
        if holder := self.term_ids.get(key):
            self.vacate(key, holder)
        self.term_ids[key], self.new_keys[term_id] = term_id, key

    def vacate(self, key: str, term_id: int) -> None:
        del self.term_ids[key]
        self.new_keys[term_id] = _spare(key, term_id)

    def apply(self, project: Project) -> None:
        # The project and then its terms in order, as every other writer locks them.
        take_turn(project.pk)
        # In two steps, because one term may take the key that another gives up.
        update_rows(Term, ["key"], [(_spare("", pk), pk) for pk in sorted(self.new_keys)])
        update_rows(Term, ["key"], [(key, pk) for pk, key in self.new_keys.items()])
        terms_renamed.send(Term, term_ids=self.new_keys)
        for pair in self.merges:
            variant, main = (project.terms.get(pk=pk) for pk in pair)
            terms_became_one.send(Term, variant=variant, main=main)


def plan_succession(project: Project, result: Result) -> Succession:
    succession = Succession(dict(project.terms.values_list("key", "pk")))
    if not succession.term_ids:
        return succession
    found, version = result.candidates, result.analyser_version
    runs = project.runs.published().order_by("-chosen_at", "-number")
    versions = list(runs.values_list("analyser_version", flat=True))
    is_other_analyser = versions[:1] != [version]
    doubted = ids_in_use(project)
    if not is_other_analyser:
        doubted.difference_update(map(succession.term_ids.get, found.key))
    if not (strays := {each.term.pk: each for each in _strays(project, doubted, version, is_other_analyser)}):
        return succession
    judged = judged_ids(project)
    moves = _moves(strays.values(), found, judged)
    # Only an analyser's first run merges, so that a merge which an admin has undone stays undone.
    succession.move(moves, strays, judged, may_merge=version not in versions)
    # A key that was given up may now be another word's, whose new term waits under a spare one.
    given_up = {strays[pk].term.key for pk in moves} - succession.term_ids.keys()
    for key in filter(given_up.__contains__, found.key):
        heir, _ = project.terms.get_or_create(key=_spare(key, 0), defaults={"length": 0})
        succession.give(key, heir.pk)
    return succession


def _spare(key: str, number: int) -> str:
    """A key that no analyser gives."""
    return f"{key}#{number}"


def _strays(project: Project, ids: set[int], version: str, is_other_analyser: bool) -> Iterator[Stray]:
    """Under the analyser that last found it, a missing term has simply left the texts or the filters."""
    for terms in terms_among(project, ids):
        candidates = latest_candidates([term.pk for term in terms])
        for term in terms:
            if last := candidates.get(term.pk):
                if last.run.analyser_version != version:
                    yield Stray(term, last.form_list, last.domain_count)
            # One that an admin typed has no forms, and a key that was guessed without a sentence.
            elif is_other_analyser or not term.last_forms:
                yield Stray(term, (term.last_forms or term.text).split("|"), 0)


def _moves(strays: Collection[Stray], found: Candidates, judged: set[int]) -> dict[int, str]:
    """By term id, the keys that change: those of judged terms first, and then of the commonest."""
    rows_by_form = _rows_by_form(found)
    ranked = sorted(strays, key=lambda stray: (stray.term.pk not in judged, -stray.uses, stray.term.key))
    keys = ((stray.term, _best_key(stray, found, rows_by_form)) for stray in ranked)
    return {term.pk: key for term, key in keys if key != term.key}


def _rows_by_form(candidates: Candidates) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for row, forms in enumerate(candidates.forms):
        for form in set(forms.lower().split("|")):
            rows[form].append(row)
    return rows


def _best_key(stray: Stray, found: Candidates, rows_by_form: dict[str, list[int]]) -> str:
    """The candidate that shares most of its forms, the commoner ones counting for more."""
    own = stray.term.key
    weights: defaultdict[int, float] = defaultdict(float)
    for place, form in enumerate(stray.forms, 1):
        for row in rows_by_form.get(form.lower(), ()):
            if found.length[row] == stray.term.length and not _is_reversal(own, found.key[row]):
                weights[row] += 1 / place
    # A rare form in common is no evidence: ομόλογο is a form of ομόλογος too.
    rows = [row for row, weight in weights.items() if weight >= 1]
    if any(found.key[row] == own and found.domain_count[row] * 2 >= stray.uses for row in rows):
        return own

    def likeness(row: int) -> tuple[float, ...]:
        distance = abs(math.log(found.domain_count[row] / stray.uses)) if stray.uses else 0
        return weights[row], -distance, found.domain_count[row], -row

    return found.key[max(rows, key=likeness)] if rows else own


def _is_reversal(key: str, other: str) -> bool:
    """The paper's method lists κεφάλαιο κίνησης among the forms of κίνηση κεφαλαίων, another term."""
    return key != other and sorted(key.split(BEFORE_GROUP)) == sorted(other.split(BEFORE_GROUP))
