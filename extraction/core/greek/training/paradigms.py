"""What the word lists and the corpora say of a whole paradigm."""

from collections import Counter
from math import exp, log1p, nan
from typing import NamedTuple

from extraction.core.analysis import Case, Gender, Number, Pos
from extraction.core.greek.declensions import DECLENSIONS
from extraction.core.greek.stress import stress_of
from extraction.core.greek.training.proposals import Lexeme
from extraction.core.greek.training.usage import ARTICLES, NEIGHBOUR_CLASSES, Neighbour, Usage
from extraction.core.greek.training.word_lists import WordLists

Slot = tuple[Case, Gender, Number]
ENDING_LENGTHS = (3, 4, 5, 6)


class Support(NamedTuple):
    listed_share: float = nan  # of its forms, in the spelling list
    seen_share: float = nan  # on the web or in the corpora
    agreement: float = nan  # with the articles before its forms
    is_own_headword: float = nan
    before_noun_share: float = nan  # of its uses outside the genitive, as an adjective's are
    typicality: float = nan  # how many headwords of its class end as it does
    lemma_is_listed: float = nan
    lemma_frequency: float = nan
    lemmatised_share: float = nan
    articles: float = nan
    uses: float = nan
    is_other_headword: float = nan
    commonest_gender_share: float = nan
    stress: float = nan
    declension: float = nan
    is_in_dictionary: float = 0

    @property
    def strength(self) -> float:
        return self.listed_share + self.seen_share + self.lemma_is_listed / 4

    @property
    def is_established(self) -> bool:
        return bool(self.lemma_is_listed) and self.listed_share > 0.85


class Paradigm(NamedTuple):
    lemma: str
    slots: dict[str, list[Slot]]  # by form
    usual: frozenset[str]  # the forms that are neither learned nor rare
    frequency: dict[str, float]
    support: Support


class Paradigms:
    def __init__(self, lists: WordLists, usage: Usage) -> None:
        self.lists, self.usage = lists, usage
        self._endings = Counter(
            (pos, word[-length:])
            for pos in (Pos.NOUN, Pos.ADJ)
            for word in lists.headwords[pos]
            for length in ENDING_LENGTHS
            if len(word) > length
        )

    def of(self, lexeme: Lexeme, is_name: bool) -> Paradigm:
        lists, usage = self.lists, self.usage
        write = str.capitalize if is_name else str
        cells = lexeme.paradigm()
        slots: dict[str, list[Slot]] = {}
        for cell, forms in cells:
            for form in dict.fromkeys(forms):
                slots.setdefault(form, []).append(cell[:3])
        choices = {tuple(map(write, forms)) for cell, forms in cells if cell.case != Case.VOC}
        frequency = {
            f: usage.inner_count.get(write(f), 0) + exp(lists.web.get(write(f), -9) - 7) for f in slots
        }
        lemma = lexeme.lemma
        numbers = {cell.number for cell, forms in cells if write(forms[0]) in lists.spellings}
        if numbers == {Number.PLUR} and write(lemma) not in usage.count and len(cells) < 8:
            lemma = cells[3][1][0]  # διόδια, Βρυξέλλες
        name = write(lemma)
        is_adjective = DECLENSIONS[lexeme.declension].is_adjective
        own, other = (Pos.ADJ, Pos.NOUN) if is_adjective else (Pos.NOUN, Pos.ADJ)
        agreeing, articles = self._articles(slots)
        support = Support(
            listed_share=sum(not lists.spellings.isdisjoint(forms) for forms in choices) / len(choices),
            seen_share=sum(any(f in lists.web or f in usage.count for f in fs) for fs in choices)
            / len(choices),
            agreement=(agreeing.total() + 0.5) / (articles + 1),
            is_own_headword=name in lists.headwords[own],
            before_noun_share=self._before_noun_share(slots),
            typicality=sum(log1p(self._endings[own, lexeme.lemma[-length:]]) for length in ENDING_LENGTHS),
            lemma_is_listed=name in lists.spellings,
            lemma_frequency=lists.web.get(name, 0) + log1p(usage.count[name]),
            lemmatised_share=sum(lists.lemmas.get(write(form)) == name for form in slots) / len(slots),
            articles=log1p(articles),
            uses=log1p(sum(frequency.values())),
            is_other_headword=name in lists.headwords[other],
            commonest_gender_share=max(agreeing.values()) / agreeing.total() if agreeing.total() > 2 else nan,
            stress=stress_of(lemma),
            declension=lexeme.declension,
            is_in_dictionary=name in lists.headwords[own] or self._is_lemmatised(name, slots, is_adjective),
        )
        return Paradigm(lemma, slots, frozenset(forms[0] for _, forms in cells), frequency, support)

    def _is_lemmatised(self, name: str, slots: dict[str, list[Slot]], is_adjective: bool) -> bool:
        """Whether the lemma list knows the word. Only a feminine proves an adjective, and so not βίος."""
        write = str.capitalize if name[0].isupper() else str
        forms = [form for form in slots if self.lists.lemmas.get(write(form)) == name]
        if is_adjective:
            return any(all(slot[1] == Gender.FEM for slot in slots[form]) for form in forms)
        is_adjective_too = name in self.lists.headwords[Pos.ADJ] or name.endswith(("ικός", "μενος", "μένος"))
        return len(forms) > 1 and not is_adjective_too

    def _articles(self, slots: dict[str, list[Slot]]) -> tuple[Counter[Gender], int]:
        """The articles before its forms that agree with them, by gender, and the number of all."""
        agreeing: Counter[Gender] = Counter()
        total = 0
        for form, its_slots in slots.items():
            if before := self.usage.article_before.get(form):
                total += before.total()
                fitting = {article: slot[1] for slot in its_slots for article in ARTICLES.get(slot, ())}
                for article, gender in fitting.items():
                    agreeing[gender] += before[article]
        return agreeing, total

    def _before_noun_share(self, slots: dict[str, list[Slot]]) -> float:
        before_noun = total = 0
        for form, its_slots in slots.items():
            if its_slots[0][0] != Case.GEN and (neighbours := self.usage.neighbours.get(form)):
                before_noun += neighbours[NEIGHBOUR_CLASSES + Neighbour.NOMINAL]
                total += sum(neighbours[NEIGHBOUR_CLASSES:])
        return before_noun / total if total > 2 else nan
