"""The words that a form may belong to, less those that a better one explains away."""

import re
from functools import lru_cache
from typing import NamedTuple

from extraction.core.analysis import Gender, Pos
from extraction.core.greek.declensions import DECLENSIONS, SLOTS
from extraction.core.greek.keys import is_participle
from extraction.core.greek.training.paradigms import Paradigm, Paradigms, Support
from extraction.core.greek.training.proposals import lexemes_of
from extraction.core.greek.training.tags import Subtype, Tag
from extraction.core.greek.training.usage import Usage
from extraction.core.greek.training.verbs import verb_tag
from extraction.core.greek.training.word_lists import WordLists

GREEK_END = re.compile("[αεηιουωάέήίόύώ][νς]?$")
ADVERB_END = re.compile("(?:[αά]|[ωώ]ς|τερο|θεν)$")
GERUND = re.compile("(?:[οόώέ]|ού)ντας?$")
UNDECLINED = Paradigm("", {}, frozenset(), {}, Support())
# A word is dropped if a rival's other forms are this many times as common as its own.
OUTNUMBERED = 25
# A form may be this many times as common as its sister forms predict.
SLACK = 3


class Candidate(NamedTuple):
    key: str
    tags: tuple[Tag, ...]
    paradigm: Paradigm = UNDECLINED

    @property
    def pos(self) -> Pos:
        return self.tags[0].pos

    @property
    def support(self) -> Support:
        return self.paradigm.support


class Candidates:
    def __init__(self, lists: WordLists, usage: Usage) -> None:
        self.lists, self.usage = lists, usage
        self._paradigm = lru_cache(5_000)(Paradigms(lists, usage).of)

    def of(self, form: str) -> list[Candidate]:
        words = self._declined(form)
        for beats in (_exposes, _explains):
            words = [word for word in words if not any(beats(rival, word) for rival in words)] or words
        return words + self._undeclined(form, words)

    def _is_attested(self, lemma: str) -> bool:
        return any(
            word in self.lists.spellings or word in self.lists.web or word in self.usage.count
            for word in (lemma, lemma.capitalize())
        )

    def _follows_articles(self, form: str) -> bool:
        """Adverbs do so only now and then: τα ειδικά διαμορφωμένα."""
        articles = self.usage.article_before.get(form)
        return articles is not None and 2 * articles.total() > max(4, self.usage.count[form] ** 0.85)

    def _declined(self, form: str) -> list[Candidate]:
        """One for each lemma, part of speech and noun's gender, by the declension that fits it best."""
        lower = form.lower()
        found: dict[tuple[str, Pos, Gender], Candidate] = {}
        for lexeme in lexemes_of(lower, self._is_attested):
            declension = DECLENSIONS[lexeme.declension]
            subtype, gender = Subtype.NONE, declension.cells[0].gender
            classes = [Pos.NOUN] if form == lower else [Pos.NOUN, Pos.PROPN]
            if declension.is_adjective:
                subtype = Subtype.PARTICIPLE if is_participle(lexeme.lemma) else Subtype.NONE
                classes = [Pos.ADJ, Pos.VERB] if subtype else [Pos.ADJ]
            for pos in classes:
                paradigm = self._paradigm(lexeme, pos == Pos.PROPN)
                rival = found.get((paradigm.lemma, pos, gender))
                if lower in paradigm.slots and (
                    not rival or paradigm.support.strength > rival.support.strength
                ):
                    tags = tuple(Tag(pos, *slot, subtype) for slot in paradigm.slots[lower])
                    found[paradigm.lemma, pos, gender] = Candidate(paradigm.lemma, tags, paradigm)
        return list(found.values())

    def _undeclined(self, form: str, declined: list[Candidate]) -> list[Candidate]:
        lists, lower = self.lists, form.lower()
        established = {word.pos for word in declined if word.support.is_established}
        is_nominal = bool(established) and (Pos.ADJ not in established or not ADVERB_END.search(lower))
        is_nominal |= lower in lists.headwords[Pos.NOUN] or (form != lower and lower not in lists.spellings)
        tags: list[tuple[Tag, ...]] = []
        if not established or form != lower:
            tags.append((Tag(Pos.X),))
        is_nominal |= self._follows_articles(lower)
        if lower in lists.headwords[Pos.ADV] or (not is_nominal and GREEK_END.search(lower)):
            tags.append((Tag(Pos.ADV),))
        if tag := verb_tag(lower):
            tags.append((tag,))
        is_loan = lower in lists.headwords[Pos.NOUN] and not any(
            word.support.listed_share > 0.5 for word in declined
        )
        if is_loan or not GREEK_END.search(lower):  # ευρώ, μάρκετινγκ
            tags.append(tuple(Tag(Pos.NOUN, case, Gender.NEUT, number) for case, number in SLOTS[:6]))
        return [Candidate(lower, its_tags) for its_tags in tags]


def advantage(word: Candidate, rival: Candidate) -> float:
    """How many times as common as the rival's are the forms that only this word has."""
    own, other = word.paradigm.frequency, rival.paradigm.frequency
    return (0.3 + sum(count for form, count in own.items() if form not in other)) / (
        0.3 + sum(count for form, count in other.items() if form not in own)
    )


def plausibility(form: str, word: Candidate, words: list[Candidate]) -> float:
    """Below 1 if the corpora speak against the word, as άξιος's rare forms do in αξίας."""
    frequency, slots = word.paradigm.frequency, word.paradigm.slots
    if not frequency or word.pos == Pos.PROPN:
        return 1
    if word.pos == Pos.NOUN and word.support.before_noun_share > 0.6 and any(w.pos == Pos.ADJ for w in words):
        return (1.05 - word.support.before_noun_share) ** 3  # συνιστώσα οντότητα
    is_learned = word.key.endswith("ής") and form.endswith("ού")
    if is_learned and any(w.key.endswith("ός") and w.support.is_own_headword for w in words):
        return 0.1  # λογιστού is of λογιστής, but μισθωτού of μισθωτός
    nouns = [w for w in words if w.pos == Pos.NOUN and w.key != word.key and w.support.is_in_dictionary]
    commonest = max((noun.support for noun in nouns), key=lambda support: support.uses, default=Support())
    if not nouns or (word.pos != Pos.NOUN and commonest.before_noun_share > 0.3):
        return 1
    own = [other for other in frequency if not any(other in noun.paradigm.slots for noun in nouns)]
    if not (own_slots := sum(len(slots[other]) for other in own)):
        return 1
    expected = sum(frequency[other] for other in own) * len(slots[form]) / own_slots
    return min(1, SLACK * (expected + 1) / (frequency[form] + 1)) ** 0.7


def _exposes(rival: Candidate, word: Candidate) -> bool:
    """Whether a word in no dictionary is only made of others' forms, as the adjective βίος, βία, βίο is."""
    own, other = word.support, rival.support
    if own.is_own_headword or Pos.PROPN in (word.pos, rival.pos):
        return False
    if word.pos == Pos.NOUN and rival.pos == Pos.ADJ and rival.key != word.key:
        if GERUND.search(word.key):
            return is_participle(rival.key)  # αποκτώντος is of αποκτών
        is_derived = is_participle(rival.key) or rival.key.endswith(("τερος", "τατος"))
        return (
            is_derived
            and not own.is_in_dictionary
            and (other.listed_share > 0.6 or word.key in rival.paradigm.slots)
        )  # τα οριζόμενα
    if own.is_in_dictionary or not (rival.pos == Pos.NOUN and other.is_in_dictionary):
        return False
    if word.pos == Pos.NOUN:
        return other.agreement > own.agreement - 0.1 and rival.key != word.key
    is_regular = word.key.endswith("ικός") or is_participle(word.key)
    return not is_regular and other.agreement > 0.55 and own.before_noun_share < 0.25


def _explains(rival: Candidate, word: Candidate) -> bool:
    own, other = word.support, rival.support
    if (word.pos == Pos.PROPN) != (rival.pos == Pos.PROPN):
        return False
    is_sure = own.is_in_dictionary or (word.pos == Pos.ADJ and word.key.endswith("ικός"))
    if is_sure and not other.is_in_dictionary and (word.pos == rival.pos or rival.pos == Pos.NOUN):
        return False
    if own.is_in_dictionary and word.pos == Pos.NOUN and rival.pos != Pos.NOUN and own.agreement > 0.8:
        return False
    if other.strength > own.strength + 1.2 and not own.is_own_headword:
        return True
    if word.pos == rival.pos and not set(word.tags).isdisjoint(rival.tags):
        return advantage(rival, word) > OUTNUMBERED  # κεφαλαίου is of κεφάλαιο, not κεφαλαίο
    if own.is_own_headword or not (other.is_established or other.is_own_headword):
        return False
    if word.pos == Pos.NOUN and rival.pos == Pos.ADJ and own.before_noun_share > 0.4:
        return True  # ενωσιακό is no noun
    # φόρος is no adjective, and εκκίνησος no word.
    return not own.is_established and other.listed_share > own.listed_share and own.seen_share < 1
