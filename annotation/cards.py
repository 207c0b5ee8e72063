"""What a person is shown of a term in order to judge it: its forms and a few uses, but no score."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from extraction.contexts import latest_candidates, varied_excerpts
from extraction.core.folding import fold
from extraction.excerpts import Excerpt
from extraction.models import Candidate, Project, Term

FORMS_SHOWN = 8
# A little more than the widest desk shows on either side of a term.
LINE_WIDTH = 90


class Card(NamedTuple):
    term: Term
    forms: list[str]
    excerpts: list[Excerpt]


def cards_of(project: Project, term_ids: Sequence[int], excerpts: int = 5) -> list[Card]:
    """A card for each of the project's terms among these, in the same order."""
    terms = terms_among(project.pk, term_ids)
    sources = candidates_behind(list(terms))
    uses = varied_excerpts([each for own in sources.values() for each in own], excerpts, LINE_WIDTH)
    cards = []
    for term in (terms[term_id] for term_id in term_ids if term_id in terms):
        found = [excerpt for candidate in sources[term.pk] for excerpt in uses[candidate.term_id]]
        spellings = [candidate.forms for candidate in sources[term.pk]] or [term.last_forms]
        cards.append(Card(term, _forms(spellings), found[:excerpts] or _kept_example(term)))
    return cards


def terms_among(project_id: int, term_ids: Sequence[int]) -> dict[int, Term]:
    # Asked for the project too, SQLite would read through all its terms.
    return {pk: term for pk, term in Term.objects.in_bulk(term_ids).items() if term.project_id == project_id}


def candidates_behind(term_ids: list[int]) -> defaultdict[int, list[Candidate]]:
    """By term id: its own latest candidate, and then those of the variants merged into it."""
    variants = Term.objects.filter(merged_into__in=term_ids).order_by("pk").values_list("pk", "merged_into")
    owners = [*((term_id, term_id) for term_id in term_ids), *variants]
    latest = latest_candidates([term_id for term_id, _ in owners])
    behind = defaultdict(list)
    for term_id, owner in owners:
        if term_id in latest:
            behind[owner].append(latest[term_id])
    return behind


def _forms(spellings: list[str]) -> list[str]:
    """The commonest forms of each variant, leaving out those that differ only in capitals or accents."""
    share = max(1, FORMS_SHOWN // len(spellings))
    shown: dict[str, str] = {}
    for number, forms in enumerate(spellings, 1):
        for form in filter(None, forms.split("|")):
            if len(shown) == number * share:
                break
            shown.setdefault(fold(form), form)
    return list(shown.values())


def _kept_example(term: Term) -> list[Excerpt]:
    return [Excerpt("", "", term.example, 0, term.example_source, 0, 0)] if term.example else []
