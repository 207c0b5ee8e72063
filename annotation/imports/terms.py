"""Finding the terms that a file names: by key, dictionary form, attested form or any inflection."""

from collections.abc import Collection
from itertools import chain

from django.db.models import QuerySet

from annotation.evaluated.entries import ADDED, NOT_FOUND
from annotation.imports.matching import Known, Match, Standings, agreeing, narrowed
from annotation.imports.statements import Mention, shortened
from annotation.outcomes import batches
from extraction.core.folding import fold
from extraction.core.keys import MAX_KEY_LENGTH
from extraction.core.messages import Message, gettext_noop
from extraction.models import Project, Term

LONGEST_TERM = 300


class TermFinder:
    def __init__(self, project: Project, terms: QuerySet[Term], *, may_add: bool) -> None:
        self.project, self.terms, self.may_add = project, terms, may_add
        self.standings = Standings(project)
        # For a mention that fits several listed terms of one spelling: all of them, best ranked first.
        self.namesakes: dict[Mention, list[Known]] = {}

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
                found[mention] = self._chosen(mention, options)
        return found

    def _chosen(self, mention: Mention, options: list[Known]) -> Known | Message:
        if len(options) == 1:
            return options[0]
        for term in options:
            if mention.rank == str(self.standings.ranks.get(term.id)):
                return term
        spellings = list(dict.fromkeys(term.text for term in options))
        if len(spellings) != 1:
            return self._problem(mention, spellings)
        if self.standings.is_listed(options[0]):
            self.namesakes[mention] = options
        return options[0]

    def _meant(self, texts: set[str]) -> dict[str, list[Known]]:
        texts = {text for text in texts if len(text) <= LONGEST_TERM}
        matches = self._matches(texts, self._dictionary_forms(texts))
        # A term that nobody was asked about may be spelled like a form of one that they were.
        doubtful = {text for text in texts if not any(self.standings.is_listed(t) for t, _ in matches[text])}
        if doubtful:
            spellings = chain(*(matches[text] for text in doubtful), self._attested_forms(doubtful))
            matches |= self._matches(doubtful, list(spellings))
        matches |= self._by_analysis([text for text in sorted(texts) if not matches[text]])
        return {text: narrowed(text, each, self.standings) for text, each in matches.items()}

    def _matches(self, texts: set[str], spellings: list[Match]) -> dict[str, list[Match]]:
        self.standings.load({term.id for term, _ in spellings})
        return agreeing(texts, spellings)

    def _dictionary_forms(self, texts: set[str]) -> list[Match]:
        return [(term, term.text) for term in self._where("folded", {fold(text) for text in texts})]

    def _attested_forms(self, texts: set[str]) -> list[Match]:
        run, wanted = self.project.current_run, {fold(text) for text in texts}
        kept = self.terms.exclude(last_forms="").values_list("pk", "last_forms")
        found = run.candidates.values_list("term", "forms").iterator() if run else iter([])
        forms = {
            term_id: forms.split("|")
            for term_id, forms in chain(kept, found)
            if not wanted.isdisjoint(fold(forms).split("|"))
        }
        return [(term, form) for term in self._where("pk", forms) for form in (term.text, *forms[term.id])]

    def _by_analysis(self, texts: list[str]) -> dict[str, list[Match]]:
        if not (texts and (run := self.project.current_run)):
            return {}
        from extraction.core.expressions import keys_of

        keys = dict(zip(texts, keys_of(texts, run.settings.analyser), strict=True))
        terms = {term.key: term for term in self._where("key", set(keys.values()))}
        return {text: [(terms[key], text)] for text, key in keys.items() if key in terms}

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

    def _problem(self, mention: Mention, options: list[str]) -> Message:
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
            options=", ".join(options),
        )


def _mismatch(mention: Mention, keyed: Known) -> Message:
    return gettext_noop(
        "The term is “%(term)s”, but the row’s key is that of “%(other)s”. "
        "Were only some of the columns sorted or pasted?",
        term=shortened(mention.text),
        other=keyed.text,
    )


def _tidied(text: str) -> str:
    return " ".join(text.strip('«»“”"').split())
