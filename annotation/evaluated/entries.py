"""The rows of the evaluated list: a term with its scores, votes and class, merges applied."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from annotation.core.settling import MALFORMED
from annotation.evaluated.merges import Merge, with_variants
from annotation.models import Decision, Outcome, Vote
from annotation.outcomes import batches
from extraction.excerpts import Excerpt
from extraction.models import Project, Term

FOUND, ADDED, NOT_FOUND = "found", "added", "not_found"


class Scores(NamedTuple):
    """What the current run knows of a term."""

    rank: int
    lemmas: str
    forms: str
    kind: str
    pattern: str
    domain_count: int
    reference_count: int
    document_count: int
    rf: float
    llr: float
    score: float
    first_occurrence: int
    occurrence_count: int


@dataclass(slots=True)
class Entry:
    id: int
    key: str
    text: str
    length: int
    definition: str
    english: str
    example: str
    example_source: str
    last_forms: str
    scores: Scores | None = None
    is_added: bool = False
    # A class, MALFORMED, or nothing yet.
    value: int | None = None
    basis: str = ""
    # By panellist id: the vote that counts.
    votes: dict[int, int] = field(default_factory=dict)
    decision: Decision | None = None
    # The main term and then its variants, each as it stands alone. Empty without a merge.
    members: "tuple[Entry, ...]" = ()
    has_conflict: bool = False
    # The example in its parts, when it was cut from the texts just now.
    excerpt: Excerpt | None = None

    def quote(self, excerpt: Excerpt) -> None:
        self.excerpt, self.example, self.example_source = excerpt, excerpt.text, excerpt.document_name

    @property
    def relevance(self) -> int | None:
        return None if self.value == MALFORMED else self.value

    @property
    def status(self) -> str:
        return ADDED if self.is_added else FOUND if self.scores else NOT_FOUND

    @property
    def variants(self) -> "tuple[Entry, ...]":
        return self.members[1:]

    @property
    def forms(self) -> list[str]:
        forms = self.scores.forms if self.scores else self.last_forms
        return forms.split("|") if forms else []


TERM_COLUMNS = (
    "pk",
    "key",
    "text",
    "length",
    "definition",
    "english",
    "example",
    "example_source",
    "last_forms",
)


def entries_of(project: Project, term_ids: list[int], merges: Mapping[int, Merge]) -> list[Entry]:
    """These terms' rows, in the order given. `merges` comes from `merges_of`."""
    alone: dict[int, Entry] = {}
    for batch in batches(sorted(with_variants(term_ids, merges))):
        alone |= _unmerged(project, batch)
    # Apart, since one column of booleans would have Django convert every row.
    for term_id in alone.keys() & project.terms.filter(is_added=True).values_list("pk", flat=True):
        alone[term_id].is_added = True
    return [
        _merged(alone[term_id], alone, merges[term_id]) if term_id in merges else alone[term_id]
        for term_id in term_ids
    ]


def _unmerged(project: Project, term_ids: list[int]) -> dict[int, Entry]:
    run, wanted = project.current_run, _listed(term_ids)
    entries = _with_scores(run.candidates.filter(term__in=wanted)) if run else {}
    unfound = Term.objects.filter(pk__in=set(term_ids) - entries.keys())
    entries |= {row[0]: Entry(*row) for row in unfound.values_list(*TERM_COLUMNS)}
    outcomes = Outcome.objects.filter(term__in=wanted).values_list("term", "value", "basis")
    for term_id, value, basis in outcomes:
        entries[term_id].value, entries[term_id].basis = value, basis
    if not outcomes:
        return entries
    judged = _listed([term_id for term_id, _, _ in outcomes])
    for term_id, voter, vote in Vote.objects.filter(term__in=judged).values_list("term", "panelist", "value"):
        if vote:
            entries[term_id].votes[voter] = vote
    for decision in Decision.objects.filter(term__in=judged).order_by("pk"):
        entries[decision.term_id].decision = decision
    return entries


def _listed(ids: list[int]) -> RawSQL:
    """Django takes longer over thousands of parameters than the database does over their rows."""
    return RawSQL(",".join(map("{:d}".format, ids)), [])


def _with_scores(candidates: QuerySet) -> dict[int, Entry]:
    split = len(TERM_COLUMNS)
    rows: Iterable[Any] = candidates.values_list(*(f"term__{name}" for name in TERM_COLUMNS), *Scores._fields)
    return {row[0]: Entry(*row[:split], Scores._make(row[split:])) for row in rows}  # type: ignore[call-arg]


def _merged(main: Entry, alone: dict[int, Entry], merge: Merge) -> Entry:
    members = (main, *(alone[term_id] for term_id in merge.variant_ids))

    def first(name: str) -> str:
        return next(filter(None, (getattr(member, name) for member in members)), "")

    quoted = next((member for member in members if member.example), main)
    return replace(
        main,
        definition=first("definition"),
        english=first("english"),
        last_forms=first("last_forms"),
        example=quoted.example,
        example_source=quoted.example_source,
        scores=_added_up([member.scores for member in members if member.scores]),
        value=merge.value,
        basis=merge.basis,
        votes=merge.votes,
        decision=merge.decision,
        members=members,
        has_conflict=merge.has_conflict,
    )


def _added_up(parts: list[Scores]) -> Scores | None:
    """The counts and forms of all, with the rank and scores that the run published for the first."""
    if not parts:
        return None
    return parts[0]._replace(
        forms="|".join(dict.fromkeys(chain.from_iterable(part.forms.split("|") for part in parts))),
        domain_count=sum(part.domain_count for part in parts),
        reference_count=sum(part.reference_count for part in parts),
        # Variants may share documents, so a sum could count one twice.
        document_count=max(part.document_count for part in parts),
    )
