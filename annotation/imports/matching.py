"""Choosing among the terms that are spelled like what someone typed."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from math import inf
from typing import NamedTuple

from annotation.models import Outcome, RoundTerm
from annotation.outcomes import batches
from extraction.core.folding import fold
from extraction.models import Project

# A slip of the analyser gives a term a twin, which is at least this many times rarer.
RARER = 20


class Known(NamedTuple):
    id: int
    key: str
    text: str
    merged_into: int | None


# A term that an expression may mean, with the spelling that matched.
Match = tuple[Known, str]


class Standings:
    """Where some terms stand in the current run, and whether the panel has had reason to see them."""

    def __init__(self, project: Project) -> None:
        self.run = project.current_run
        self.ranks: dict[int, int] = {}
        self.uses: dict[int, int] = {}
        self._listed: set[int] = set()

    def load(self, term_ids: set[int]) -> None:
        for batch in batches(term_ids):
            if self.run:
                found = self.run.candidates.filter(term__in=batch).values_list("term", "rank", "domain_count")
                for term_id, rank, uses in found:
                    self.ranks[term_id], self.uses[term_id] = rank, uses
                    if rank <= self.run.passing_count:
                        self._listed.add(term_id)
            rest = set(batch) - self._listed
            for model in (Outcome, RoundTerm):
                self._listed.update(model.objects.filter(term__in=rest).values_list("term", flat=True))

    def is_listed(self, term: Known) -> bool:
        return term.id in self._listed


def agreeing(texts: Iterable[str], spellings: Iterable[Match]) -> dict[str, list[Match]]:
    """For each text, the spellings that differ from it only in letter case or in lacking accents."""
    folded: defaultdict[str, list[Match]] = defaultdict(list)
    for term, spelling in spellings:
        folded[fold(spelling)].append((term, spelling))
    return {
        text: [each for each in _fully_accented(folded[fold(text)]) if _accents_agree(text, each[1])]
        for text in texts
    }


def narrowed(text: str, matches: list[Match], standings: Standings) -> list[Known]:
    """The terms that a person could mean by the text, best ranked first."""
    terms = {term for term, _ in matches}
    if len(terms) < 2:
        return list(terms)
    ids, is_listed, uses = {term.id for term in terms}, standings.is_listed, standings.uses
    commonest = max((uses.get(term.id, 0) for term in terms if is_listed(term)), default=0)
    matches = _preferring(matches, lambda t, _: is_listed(t) or RARER * uses.get(t.id, 0) >= commonest)
    matches = _preferring(matches, lambda term, spelling: term.text == spelling)
    matches = _preferring(matches, lambda _, spelling: spelling.lower() == text.lower())
    matches = _preferring(matches, lambda term, _: term.merged_into not in ids)
    # Otherwise the accents would be a guess.
    if len({spelling.lower() for _, spelling in matches}) == 1:
        matches = _preferring(matches, lambda term, _: term.text == text)
        matches = _preferring(matches, lambda term, _: term.id in standings.ranks)
        matches = _preferring(matches, lambda term, _: is_listed(term))
    return sorted(
        {term for term, _ in matches}, key=lambda term: (standings.ranks.get(term.id, inf), term.id)
    )


def _preferring(matches: list[Match], is_better: Callable[[Known, str], bool]) -> list[Match]:
    return [match for match in matches if is_better(*match)] or matches


def _fully_accented(matches: list[Match]) -> list[Match]:
    """A heading's ΝΟΜΟΣ must not let νομός pass for a form of νόμος."""
    accents = [sum(word != fold(word) for word in spelling.casefold().split()) for _, spelling in matches]
    most: dict[Known, int] = {}
    for (term, _), count in zip(matches, accents, strict=True):
        most[term] = max(count, most.get(term, 0))
    return [match for match, count in zip(matches, accents, strict=True) if count == most[match[0]]]


def _accents_agree(typed: str, known: str) -> bool:
    """A word may lack its accent, but not have another: νομός is not νόμος."""
    pairs = zip(typed.casefold().split(), known.casefold().split(), strict=False)
    return all(one == other or fold(one) in (one, other) for one, other in pairs)
