"""A form's possible words, each with the figures by which the ranker judges it."""

import re
from collections import Counter
from functools import lru_cache
from math import log1p, nan
from typing import NamedTuple

from extraction.core.analysis import Case, Gender, Number, Pos
from extraction.core.greek.declensions import DECLENSIONS, SLOTS
from extraction.core.greek.keys import is_participle
from extraction.core.greek.stress import stress_of, unstressed
from extraction.core.greek.training.proposals import Lexeme, lexemes_of
from extraction.core.greek.training.tags import Subtype, Tag
from extraction.core.greek.training.usage import ARTICLES, NEIGHBOUR_CLASSES, Usage
from extraction.core.greek.training.verbs import SERIES, is_verb_lemma, verb_tag
from extraction.core.greek.training.word_lists import WordLists

FOREIGN_SOUND = re.compile("μπ|ντ|γκ|τζ|τσ|ου[αάεέιί]|[ϊΐ]")
GREEK_END = re.compile("[αεηιουωάέήίόύώ][νς]?$")


class Support(NamedTuple):
    """What the lists and corpora say of a whole paradigm."""

    listed_share: float = nan  # of its forms, in the spelling list
    seen_share: float = nan  # on the web or in the corpora
    found_forms: float = nan
    agreement: float = nan  # with the articles before its forms
    articles: float = nan
    count: float = nan
    lemma_is_listed: float = nan
    lemma_frequency: float = nan
    is_own_headword: float = nan
    is_other_headword: float = nan
    lemmatised_share: float = nan
    commonest_gender_share: float = nan
    stress: float = nan
    declension: float = nan


class Proposal(NamedTuple):
    key: str
    tags: tuple[Tag, ...]
    features: tuple[float, ...]


class Evidence:
    def __init__(self, lists: WordLists, usage: Usage) -> None:
        self.lists, self.usage = lists, usage
        self._unstressed_spellings = frozenset(unstressed("\n".join(lists.spellings)).split())
        self._support = lru_cache(20_000)(self._find_support)

    def is_attested(self, form: str) -> bool:
        return form in self.lists.spellings or form in self.lists.web or self.usage.count[form] > 0

    def proposals(self, form: str) -> list[Proposal]:
        lower = form.lower()
        words = self._declined(form) + self._undeclined(form)
        best = {
            pos: max((s for _, tags, s, _ in words if tags[0].pos == pos), key=_strength, default=Support())
            for pos in (Pos.NOUN, Pos.ADJ, Pos.PROPN)
        }
        strongest = max((_strength(s) for s in best.values() if s.count >= 0), default=nan)
        best_agreement = max((s.agreement for _, _, s, _ in words if s.agreement >= 0), default=nan)
        shared = (
            *self._of_form(form),
            *(value for s in best.values() for value in (*s[:4], s.is_own_headword)),
        )
        return [
            Proposal(
                key,
                tags,
                (
                    *(tags[0].pos, tags[0].gender, tags[0].number, tags[0].subtype, len(tags), is_usual),
                    *(_strength(support) - strongest, support.agreement - best_agreement),
                    *(key == lower, self.lists.lemmas.get(lower, "") == key),
                    log1p(self.usage.count[lower]) - support.count,
                    *support,
                    *shared,
                ),
            )
            for key, tags, support, is_usual in words
        ]

    def _declined(self, form: str) -> list[tuple[str, tuple[Tag, ...], Support, float]]:
        """One for each lemma, part of speech and noun's gender, by the declension that fits it best."""
        lower, is_capitalised = form.lower(), form[0].isupper()
        found: dict[tuple[str, Pos, Gender], tuple[str, tuple[Tag, ...], Support, float]] = {}
        for lexeme in lexemes_of(lower, lambda w: self.is_attested(w) or self.is_attested(w.capitalize())):
            declension, key = DECLENSIONS[lexeme.declension], lexeme.lemma
            subtype = Subtype.PARTICIPLE if declension.is_adjective and is_participle(key) else Subtype.NONE
            classes = [Pos.ADJ] + [Pos.VERB] * subtype if declension.is_adjective else [Pos.NOUN]
            for pos in classes + [Pos.PROPN] * (is_capitalised and not declension.is_adjective):
                support, cells = self._support(lexeme, pos == Pos.PROPN)
                identity = (key, pos, Gender.NONE if declension.is_adjective else declension.cells[0].gender)
                if lower in cells and (
                    identity not in found or _strength(support) > _strength(found[identity][2])
                ):
                    tags = tuple(Tag(pos, *slot, subtype) for slot, _ in cells[lower])
                    found[identity] = (key, tags, support, any(is_usual for _, is_usual in cells[lower]))
        best = max((_strength(word[2]) for word in found.values()), default=0)
        return [word for word in found.values() if _strength(word[2]) >= best - 1.2]

    def _undeclined(self, form: str) -> list[tuple[str, tuple[Tag, ...], Support, float]]:
        lower = form.lower()
        words = [(lower, (Tag(pos),), Support(), nan) for pos in (Pos.X, Pos.ADV)]
        if tag := verb_tag(lower):
            words.append((lower, (tag,), Support(), nan))
        if not GREEK_END.search(lower) or (
            lower in self.lists.headwords[Pos.NOUN] and lower[-1] in "ώοίέάιύυν"
        ):
            tags = tuple(Tag(Pos.NOUN, case, Gender.NEUT, number) for case, number in SLOTS[:6])
            words.append((lower, tags, Support(), nan))  # ευρώ, μάρκετινγκ
        return words

    def _find_support(
        self, lexeme: Lexeme, is_name: bool
    ) -> tuple[Support, dict[str, list[tuple[tuple[Case, Gender, Number], bool]]]]:
        """Also each form's cells, with whether it is the usual form there."""
        lists, usage, lemma = self.lists, self.usage, lexeme.lemma
        write = str.capitalize if is_name else str
        cells: dict[str, list[tuple[tuple[Case, Gender, Number], bool]]] = {}
        slots = set()
        for cell, forms in lexeme.paradigm():
            slots.add(tuple(map(write, forms)))
            for form in dict.fromkeys(forms):
                cells.setdefault(form, []).append((cell[:3], form == forms[0]))
        agreeing: Counter[Gender] = Counter()
        articles = 0
        for form, its_cells in cells.items():
            if before := usage.article_before.get(form):
                articles += before.total()
                fitting = {article: slot[1] for slot, _ in its_cells for article in ARTICLES.get(slot, ())}
                for article, gender in fitting.items():
                    agreeing[gender] += before[article]
        own, other = (
            (Pos.ADJ, Pos.NOUN) if DECLENSIONS[lexeme.declension].is_adjective else (Pos.NOUN, Pos.ADJ)
        )
        written = [write(form) for form in cells]
        support = Support(
            sum(any(form in lists.spellings for form in slot) for slot in slots) / len(slots),
            sum(any(form in lists.web or form in usage.count for form in slot) for slot in slots)
            / len(slots),
            sum(map(self.is_attested, written)),
            (agreeing.total() + 0.5) / (articles + 1),
            log1p(articles),
            log1p(sum(usage.inner_count.get(form, 0) for form in written)),
            write(lemma) in lists.spellings,
            lists.web.get(write(lemma), 0) + log1p(usage.count[write(lemma)]),
            write(lemma) in lists.headwords[own],
            write(lemma) in lists.headwords[other],
            sum(lists.lemmas.get(form) == write(lemma) for form in written) / len(written),
            max(agreeing.values()) / agreeing.total() if agreeing.total() > 2 else nan,
            stress_of(lemma),
            lexeme.declension,
        )
        return support, cells

    def _of_form(self, form: str) -> tuple[float, ...]:
        lists, usage = self.lists, self.usage
        lower, name = form.lower(), form.capitalize()
        neighbours = usage.neighbours.get(lower, [0] * 2 * NEIGHBOUR_CLASSES)
        uses = max(sum(neighbours[:NEIGHBOUR_CLASSES]), sum(neighbours[NEIGHBOUR_CLASSES:]))
        lemma = lists.lemmas.get(lower, "")
        return (
            *(form != lower, len(form), stress_of(form), ord(unstressed(lower[-1]))),
            *(
                GREEK_END.search(lower) is not None,
                len(FOREIGN_SOUND.findall(lower)),
                lower.endswith(("ως", "ώς")),
            ),
            *(
                lower in lists.spellings,
                name in lists.spellings,
                lists.web.get(lower, 0),
                lists.web.get(name, 0),
            ),
            log1p(uses),
            log1p(usage.inner_count[name]) - log1p(usage.count[lower]),
            *(lower in headwords for headwords in lists.headwords.values()),
            *(is_verb_lemma(lemma), lemma in lists.headwords[Pos.NOUN], lemma in lists.headwords[Pos.ADJ]),
            self._conjugated_share(unstressed(lower)),
            *(count / uses if uses else nan for count in neighbours),
        )

    def _conjugated_share(self, form: str) -> float:
        """How many of the sister forms exist that a verb would have."""
        shares = [
            sum(form.removesuffix(ending) + other in self._unstressed_spellings for other in series)
            / len(series)
            for series in SERIES
            for ending in series
            if form.endswith(ending)
        ]
        return max(shares, default=nan)


def _strength(support: Support) -> float:
    return support.listed_share + support.seen_share + support.lemma_is_listed / 4
