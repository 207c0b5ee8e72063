"""Finding the terms that a file names: by key, dictionary form, attested form or any inflection."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from itertools import chain
from math import inf
from typing import NamedTuple

from django.db.models import QuerySet

from annotation.evaluated.entries import ADDED, NOT_FOUND
from annotation.imports.statements import Mention, shortened
from annotation.models import Outcome
from annotation.outcomes import batches
from extraction.core.folding import fold
from extraction.core.keys import MAX_KEY_LENGTH
from extraction.core.messages import Message, gettext_noop
from extraction.models import Project, Term

LONGEST_TERM = 300


class Known(NamedTuple):
    id: int
    key: str
    text: str
    merged_into: int | None


# A term that an expression may mean, with the spelling that matched.
Match = tuple[Known, str]
Matches = dict[str, list[Match]]


class TermFinder:
    def __init__(self, project: Project, terms: QuerySet[Term], *, may_add: bool) -> None:
        self.project, self.terms, self.may_add = project, terms, may_add

    def find(self, mentions: Collection[Mention]) -> dict[Mention, Known | Term | Message]:
        """For each mention a stored term, an unsaved one to add, or what is wrong."""
        keyed = {term.key: term for term in self._where("key", {each.key for each in mentions if each.key})}
        texts = {
            _tidied(each.text)
            for each in mentions
            if each.key not in keyed or keyed[each.key].text != each.text
        }
        meant = self._meant(texts)
        added: dict[str, Term] = {}
        found: dict[Mention, Known | Term | Message] = {}
        for mention in mentions:
            options = meant.get(_tidied(mention.text), [])
            if term := keyed.get(mention.key):
                agree = (
                    term.text == mention.text or not options or term.text in [each.text for each in options]
                )
                found[mention] = term if agree else _mismatch(mention, term)
            elif self._is_addable(mention) and mention.text not in [option.text for option in options]:
                found[mention] = added.setdefault(mention.key, self._new_term(mention))
            else:
                found[mention] = options[0] if len(options) == 1 else self._problem(mention, options)
        return found

    def _meant(self, texts: set[str]) -> dict[str, list[Known]]:
        meant: dict[str, list[Known]] = {}
        for search in (self._by_dictionary_form, self._by_attested_form, self._by_analysis):
            if left := {text for text in texts if text not in meant and len(text) <= LONGEST_TERM}:
                meant |= {text: self._narrowed(text, each) for text, each in search(left).items() if each}
        return meant

    def _by_dictionary_form(self, texts: set[str]) -> Matches:
        terms = self._where("folded", {fold(text) for text in texts})
        return _matching(texts, ((term, term.text) for term in terms))

    def _by_attested_form(self, texts: set[str]) -> Matches:
        run, wanted = self.project.current_run, {fold(text) for text in texts}
        kept = self.terms.exclude(last_forms="").values_list("pk", "last_forms")
        found = run.candidates.values_list("term", "forms").iterator() if run else iter([])
        forms = {
            term_id: forms.split("|")
            for term_id, forms in chain(kept, found)
            if not wanted.isdisjoint(fold(forms).split("|"))
        }
        return _matching(
            texts, ((term, form) for term in self._where("pk", forms) for form in forms[term.id])
        )

    def _by_analysis(self, texts: set[str]) -> Matches:
        from extraction.core.expressions import keys_of

        if not (run := self.project.current_run):
            return {}
        keys = dict(zip(sorted(texts), keys_of(sorted(texts), run.settings.analyser), strict=True))
        terms = {term.key: term for term in self._where("key", set(keys.values()))}
        return {text: [(terms[key], text)] for text, key in keys.items() if key in terms}

    def _narrowed(self, text: str, matches: list[Match]) -> list[Known]:
        if len({term for term, _ in matches}) == 1:
            return [matches[0][0]]
        ids, run = {term.id for term, _ in matches}, self.project.current_run
        ranks = dict(run.candidates.filter(term__in=ids).values_list("term", "rank")) if run else {}
        listed = {term_id for term_id, rank in ranks.items() if run and rank <= run.passing_count}
        listed.update(Outcome.objects.filter(term__in=ids).values_list("term", flat=True))
        matches = _preferring(matches, lambda _, spelling: spelling.lower() == text.lower())
        matches = _preferring(matches, lambda term, _: term.merged_into not in ids)
        # A slip of the analyser gives a term a rare twin, which nobody means. Accents are never guessed.
        if len({spelling.lower() for _, spelling in matches}) == 1:
            matches = _preferring(matches, lambda term, _: term.text == text)
            matches = _preferring(matches, lambda term, _: term.id in ranks)
            matches = _preferring(matches, lambda term, _: term.id in listed)
        # Of terms that read the same, the panel is given the best ranked first.
        worst_first = sorted((term for term, _ in matches), key=lambda t: (-ranks.get(t.id, inf), -t.id))
        return list({term.text: term for term in worst_first}.values())[::-1]

    def _where(self, column: str, values: Collection[object]) -> list[Known]:
        found = (self.terms.filter(**{f"{column}__in": batch}) for batch in batches(values))
        return [Known(*row) for terms in found for row in terms.values_list(*Known._fields)]

    def _is_addable(self, mention: Mention) -> bool:
        """An export says which of its terms came from an admin or an earlier run, and not from the texts."""
        fits = 0 < len(mention.key) <= MAX_KEY_LENGTH and len(mention.text) <= LONGEST_TERM
        return self.may_add and mention.status in (ADDED, NOT_FOUND) and fits

    def _new_term(self, mention: Mention) -> Term:
        text = " ".join(mention.text.split())
        return Term(
            project=self.project,
            key=mention.key,
            text=text,
            folded=fold(text),
            length=len(mention.key.replace("+", " ").split()),
            is_added=mention.status == ADDED,
        )

    def _problem(self, mention: Mention, options: list[Known]) -> Message:
        text = shortened(mention.text)
        if not options and not self.may_add:
            return gettext_noop("The term “%(term)s” is not among yours. Check its spelling.", term=text)
        if not options:
            return gettext_noop(
                "The term “%(term)s” is unknown in this project. Check its spelling.", term=text
            )
        return gettext_noop(
            "The term “%(term)s” is ambiguous. Write one of: %(options)s.",
            term=text,
            options=", ".join(option.text for option in options),
        )


def _mismatch(mention: Mention, keyed: Known) -> Message:
    return gettext_noop(
        "The term is “%(term)s”, but the row’s key is that of “%(other)s”. "
        "Were only some of the columns sorted or pasted?",
        term=shortened(mention.text),
        other=keyed.text,
    )


def _preferring(matches: list[Match], is_better: Callable[[Known, str], bool]) -> list[Match]:
    return [match for match in matches if is_better(*match)] or matches


def _tidied(text: str) -> str:
    return " ".join(text.strip('«»“”"').split())


def _matching(texts: set[str], spellings: Iterable[Match]) -> Matches:
    folded: defaultdict[str, list[Match]] = defaultdict(list)
    for term, spelling in spellings:
        folded[fold(spelling)].append((term, spelling))
    return {text: [each for each in folded[fold(text)] if _accents_agree(text, each[1])] for text in texts}


def _accents_agree(typed: str, known: str) -> bool:
    """A word may lack its accent, but not have another: νομός is not νόμος."""
    pairs = zip(typed.casefold().split(), known.casefold().split(), strict=False)
    return all(one == other or fold(one) in (one, other) for one, other in pairs)
