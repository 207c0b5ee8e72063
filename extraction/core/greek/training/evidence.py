"""The figures by which the ranker judges each word that a form may belong to."""

from collections import Counter
from math import log, log1p, nan
from typing import NamedTuple

from extraction.core.analysis import Pos
from extraction.core.greek.stress import stress_of, unstressed
from extraction.core.greek.training.candidates import (
    GREEK_END,
    Candidate,
    Candidates,
    advantage,
    plausibility,
)
from extraction.core.greek.training.paradigms import Support
from extraction.core.greek.training.tags import Tag
from extraction.core.greek.training.usage import NEIGHBOUR_CLASSES, Usage
from extraction.core.greek.training.verbs import SERIES, is_verb_lemma
from extraction.core.greek.training.word_lists import WordLists

# A proposal's first features can only speak for it, which keeps the trees from learning a treebank's slips.
FAVOURABLE_FEATURES = 12


class Proposal(NamedTuple):
    key: str
    tags: tuple[Tag, ...]
    features: tuple[float, ...]
    plausibility: float


class Evidence:
    def __init__(self, lists: WordLists, usage: Usage) -> None:
        self.lists, self.usage = lists, usage
        self._candidates = Candidates(lists, usage)
        self._unstressed_spellings = frozenset(unstressed("\n".join(lists.spellings)).split())
        native = sorted(
            word for words in lists.headwords.values() for word in words if GREEK_END.search(word)
        )
        self._trigrams = Counter(trigram for word in native for trigram in _trigrams(word))

    def proposals(self, form: str) -> list[Proposal]:
        words = self._candidates.of(form)
        shared = self._of_form(form)
        for pos in (Pos.NOUN, Pos.ADJ, Pos.PROPN):
            supports = (word.support for word in words if word.pos == pos and word.paradigm.slots)
            shared += max(supports, key=lambda support: support.strength, default=Support())[:6]
        return [
            Proposal(
                w.key, w.tags, self._of_word(form, w, words) + shared, plausibility(form.lower(), w, words)
            )
            for w in words
        ]

    def _of_word(self, form: str, word: Candidate, words: list[Candidate]) -> tuple[float, ...]:
        lower, own, tag = form.lower(), word.support, word.tags[0]
        rivals = [other for other in words if other.paradigm.slots and other.paradigm is not word.paradigm]
        peers = [other for other in rivals if other.pos == word.pos and word.paradigm.slots]
        return (
            own.strength - max((other.support.strength for other in rivals), default=0),
            own.agreement - max((other.support.agreement for other in rivals), default=0),
            own.typicality - max((other.support.typicality for other in rivals), default=0),
            min((log(advantage(word, other)) for other in peers), default=5),
            self.lists.lemmas.get(lower, "") == word.key,
            word.key in self.lists.headwords.get(word.pos, ()),
            lower in word.paradigm.usual,
            *(own.listed_share, own.seen_share, own.agreement, own.typicality, own.lemmatised_share),
            *(own.before_noun_share, own.lemma_is_listed, own.lemma_frequency, *own[9:]),
            *(tag.pos, tag.gender, tag.number, tag.subtype, len(word.tags), word.key == lower),
            *(word.pos == pos for pos in (Pos.NOUN, Pos.PROPN, Pos.ADV, Pos.ADJ)),
            log1p(self.usage.count[lower]) - own.uses,
        )

    def _of_form(self, form: str) -> tuple[float, ...]:
        lists, usage = self.lists, self.usage
        lower, name = form.lower(), form.capitalize()
        neighbours = usage.neighbours.get(lower, [0] * 2 * NEIGHBOUR_CLASSES)
        uses = max(sum(neighbours[:NEIGHBOUR_CLASSES]), sum(neighbours[NEIGHBOUR_CLASSES:]))
        lemma = lists.lemmas.get(lower, "")
        familiarity = [log1p(self._trigrams[trigram]) for trigram in _trigrams(lower)]
        return (
            *(form != lower, len(form), stress_of(form), ord(unstressed(lower[-1]))),
            *(GREEK_END.search(lower) is not None, lower.endswith(("ως", "ώς"))),
            *(min(familiarity), sum(familiarity) / len(familiarity)),
            *(word in lists.spellings for word in (lower, name)),
            *(lists.web.get(word, 0) for word in (lower, name)),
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


def _trigrams(word: str) -> list[str]:
    padded = f" {unstressed(word)} "
    return [padded[at : at + 3] for at in range(len(padded) - 2)]
