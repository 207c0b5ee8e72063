"""The lexicon's rows: the ranker's readings, with what the treebanks add to them."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from extraction.core.analysis import Pos
from extraction.core.greek.edits import Edit
from extraction.core.greek.stress import unstressed
from extraction.core.greek.training.function_words import listed_readings
from extraction.core.greek.training.ranker import Reading
from extraction.core.greek.training.tags import FUNCTION_WORDS, Sentence, Subtype, Tag
from extraction.core.greek.training.verbs import VerbLemmas, verb_tag
from extraction.core.greek.training.word_lists import WordLists

DEGREE = re.compile("(?:[όύώ]|έσ)(?:τερ|τατ)ος$")
MOST_READINGS = 14


class Option(NamedTuple):
    """A reading as the model stores it."""

    tag: Tag
    probability: float
    key: Edit
    lemma: Edit


class Row(NamedTuple):
    options: list[Option]
    frequency: float


class Conventions:
    """The tags and lemmas that the main treebank gives. The other fills in forms that it lacks."""

    def __init__(
        self, main: list[Sentence], other: list[Sentence], lists: WordLists, verbs: VerbLemmas
    ) -> None:
        self.verbs = verbs
        self.uses = _uses(other) | _uses(main)
        self._main_forms = set(_uses(main))
        self.listed = listed_readings()
        self._adjectives = {unstressed(word): word for word in sorted(lists.headwords[Pos.ADJ])}
        # άλλος and εκείνος decline as adjectives do, also in forms that the treebank lacks.
        self._classes: dict[str, Counter[Pos]] = defaultdict(Counter)
        for gold in (gold for sentence in main for gold in sentence if gold.tag.case):
            self._classes[gold.lemma][gold.tag.pos] += 1
        self._lemmas: dict[tuple[str, Pos], str] = {}

    def learn_lemmas(self, readings: dict[str, list[Reading]]) -> None:
        """Note each key whose lemma the main treebank spells otherwise: υψηλός is its ψηλός."""
        votes: dict[tuple[str, Pos], Counter[str]] = defaultdict(Counter)
        for form in sorted(self._main_forms):
            for (tag, lemma), count in self.uses[form].items():
                for reading in readings.get(form) or readings.get(form.capitalize(), []):
                    if reading.tag.matches(tag):
                        votes[self._key(form, reading), tag.pos][lemma] += count
        self._lemmas = {word: lemmas.most_common(1)[0][0] for word, lemmas in votes.items()}

    def options(self, form: str, proposed: list[Reading]) -> list[Option]:
        lower = form.lower()
        readings = self._merged(lower, [r._replace(key=self._key(lower, r)) for r in proposed], form != lower)
        readings.sort(key=lambda reading: -reading.probability)
        return [
            Option(r.tag, r.probability, Edit.between(lower, r.key), Edit.between(lower, self._lemma(r)))
            for r in readings[:MOST_READINGS]
        ]

    def _key(self, form: str, reading: Reading) -> str:
        return self.verbs.lemma(form) if reading.tag.pos == Pos.VERB and not reading.tag.case else reading.key

    def _merged(self, form: str, proposed: list[Reading], is_capitalised: bool) -> list[Reading]:
        uses = self.uses.get(form, Counter())
        if form in self.listed and (
            form not in self._main_forms or form.endswith("ποτε") or uses.total() < 4
        ):
            return list(self.listed[form])
        by_class: Counter[Pos] = Counter()
        for (tag, _), count in uses.items():
            by_class[tag.pos] += count
        total = uses.total()
        open_share = 1 - sum(by_class[pos] for pos in FUNCTION_WORDS) / (total + 0.5)
        if open_share < 0.1:
            proposed = [reading for reading in proposed if by_class[reading.tag.pos]]
        readings = {r.tag: r._replace(probability=r.probability * open_share) for r in proposed}
        readings |= self._as_function_words(proposed) if total < 30 else {}
        for (tag, lemma), count in uses.most_common():
            is_known = any(known.matches(tag) for known in readings)
            is_slip = count < 0.004 * total or (tag.pos in (Pos.PROPN, Pos.X) and not is_capitalised)
            if is_known or is_slip or (form not in self._main_forms and tag.pos not in FUNCTION_WORDS):
                continue
            sister = next((r for r in proposed if r.tag.pos == tag.pos and r.tag[2:4] == tag[2:4]), None)
            # A reading that is there only for its one use would teach the tagger to trust unlikely ones.
            if tag.pos not in FUNCTION_WORDS and proposed and count < 2:
                continue
            share = (count if sister else by_class[tag.pos]) / total
            if tag.pos in (Pos.VERB, Pos.AUX) and not tag.case and len(form) > 3:
                tag = (verb_tag(form) or tag)._replace(pos=tag.pos)
            readings[tag] = Reading(tag, sister.key if sister else lemma, share)
        return list(readings.values())

    def _as_function_words(self, proposed: list[Reading]) -> dict[Tag, Reading]:
        found = {}
        for reading in (r for r in proposed if r.tag.pos == Pos.ADJ and r.key in self._classes):
            classes = self._classes[reading.key]
            for pos in (Pos.DET, Pos.PRON):
                if (share := classes[pos] / classes.total()) > 0.1:
                    tag = reading.tag._replace(pos=pos, subtype=Subtype.NONE)
                    found[tag] = Reading(tag, reading.key, share)
        return found

    def _lemma(self, reading: Reading) -> str:
        key, tag = reading.key, reading.tag
        if lemma := self._lemmas.get((key, tag.pos)):
            return lemma
        if tag.pos == Pos.VERB and tag.case:
            return self.verbs.of_participle(key)
        if tag.pos == Pos.ADJ and DEGREE.search(key):
            stem = unstressed(DEGREE.sub("", key))
            endings = ("ης",) if "έστ" in key[-7:] else ("ος", "υς")
            return next((self._adjectives[stem + e] for e in endings if stem + e in self._adjectives), key)
        return key


def _uses(sentences: list[Sentence]) -> dict[str, Counter[tuple[Tag, str]]]:
    uses: dict[str, Counter[tuple[Tag, str]]] = defaultdict(Counter)
    for gold in (gold for sentence in sentences for gold in sentence):
        if not (gold.spelling.isupper() and len(gold.spelling) > 1):
            uses[gold.spelling.lower()][gold.tag, gold.lemma] += 1
    return dict(uses)
