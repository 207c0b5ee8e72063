"""The lexicon's rows: the ranker's readings, with what the treebanks add to them."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from extraction.core.analysis import Number, Pos
from extraction.core.greek.edits import Edit
from extraction.core.greek.stress import unstressed
from extraction.core.greek.training.function_words import listed_readings
from extraction.core.greek.training.ranker import Reading
from extraction.core.greek.training.tags import FUNCTION_WORDS, SUBTYPES, Sentence, Subtype, Tag
from extraction.core.greek.training.verbs import VerbLemmas, verb_tag
from extraction.core.greek.training.word_lists import WordLists

DEGREE = re.compile("(?:[όύώ]|έσ)(?:τερ|τατ)ος$")
MOST_READINGS = 14
FOREIGN_SHARE = 0.02
FEWEST_USES = 8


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
        self.verbs, self._spellings = verbs, lists.spellings
        self.uses = _uses(other) | _uses(main)
        self._main_forms = set(_uses(main))
        self.listed = listed_readings()
        plain = {word for word in lists.lemmas.values() if word.endswith("ύς")} | lists.headwords[Pos.ADJ]
        self._adjectives = {unstressed(word): word for word in sorted(plain)}
        # άλλος and εκείνος decline as adjectives do, also in forms that the treebank lacks.
        self._classes: dict[str, Counter[Pos]] = defaultdict(Counter)
        for gold in (gold for sentence in main for gold in sentence if gold.tag.case):
            self._classes[gold.lemma][gold.tag.pos] += 1
        self._lemmas: dict[tuple[str, Pos, Number], str] = {}

    def learn_lemmas(self, readings: dict[str, list[Reading]]) -> None:
        """Note each key whose lemma the main treebank spells otherwise: υψηλός is its ψηλός."""
        votes: dict[tuple[str, Pos, Number], Counter[str]] = defaultdict(Counter)
        for form in sorted(self._main_forms):
            for (tag, lemma), count in self.uses[form].items():
                for reading in readings.get(form) or readings.get(form.capitalize(), []):
                    key = self._key(form, reading)
                    for number in (
                        _numbers_with(lemma, key, tag, readings) if reading.tag.matches(tag) else ()
                    ):
                        votes[key, tag.pos, number][lemma] += count
        self._lemmas = {word: lemmas.most_common(1)[0][0] for word, lemmas in votes.items()}

    def options(self, form: str, proposed: list[Reading]) -> list[Option]:
        lower = form.lower()
        if lower in self._spellings:
            proposed = self._without_false_names(proposed)
        readings = self._merged(lower, [r._replace(key=self._key(lower, r)) for r in proposed], form != lower)
        if form != lower and readings and readings[0].tag.pos in (Pos.NOUN, Pos.PROPN, Pos.ADJ):
            # Any capitalised word may be a foreign name, as an article that disagrees with it shows.
            readings = [r for r in readings if r.tag.pos != Pos.X or r.probability > FOREIGN_SHARE]
            if all(r.tag.pos != Pos.X for r in readings):
                readings.append(Reading(Tag(Pos.X), lower, FOREIGN_SHARE))
        readings += _standing_alone(readings)
        readings.sort(key=lambda reading: -reading.probability)
        return [
            Option(
                _refined(r), r.probability, Edit.between(lower, r.key), Edit.between(lower, self._lemma(r))
            )
            for r in readings[:MOST_READINGS]
        ]

    def _without_false_names(self, proposed: list[Reading]) -> list[Reading]:
        """A capital makes no new word of a common one: Στρατού is of στρατός, not of a Στρατής."""
        words = [r for r in proposed if r.tag.pos != Pos.PROPN and r.tag.case and r.key in self._spellings]
        common = {r.key for r in words if r.probability > 0.1}
        nouns = {r.tag[1:4]: r.key for r in words if r.tag.pos == Pos.NOUN and r.key in common}
        readings = [
            r._replace(key=nouns.get(r.tag[1:4], r.key)) if r.tag.pos == Pos.PROPN else r for r in proposed
        ]
        return [
            r
            for r in readings
            if not common
            or r.tag.pos != Pos.PROPN
            or r.key in common
            or r.key.capitalize() in self._spellings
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
        if form in self._main_forms and total >= FEWEST_USES:
            # A class that so many uses never show is unlikely: όλα is hardly an adverb.
            readings = {
                tag: r._replace(probability=r.probability * min(1, (by_class[tag.pos] + 1) * 4 / total))
                for tag, r in readings.items()
            }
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
        if lemma := self._lemmas.get((key, tag.pos, tag.number)):
            return lemma
        if tag.pos == Pos.VERB and tag.case:
            return self.verbs.of_participle(key)
        if tag.pos == Pos.ADJ and DEGREE.search(key):
            stem = unstressed(DEGREE.sub("", key))
            endings = ("ης",) if "έστ" in key[-7:] else ("ος", "υς")
            return next((self._adjectives[stem + e] for e in endings if stem + e in self._adjectives), key)
        return key


def _standing_alone(readings: list[Reading]) -> list[Reading]:
    """Any determiner but the article can also be a pronoun, and ένας a number."""
    twins = [
        Reading(r.tag._replace(pos=Pos.NUM if r.key == "ένας" else Pos.PRON), r.key, r.probability / 5)
        for r in readings
        if r.tag.pos == Pos.DET and r.tag.case and r.tag.subtype != Subtype.ARTICLE
    ]
    return [twin for twin in twins if all(twin.tag != r.tag for r in readings)]


def _refined(reading: Reading) -> Tag:
    tag = reading.tag
    return tag._replace(subtype=SUBTYPES.get(reading.key, tag.subtype)) if tag.pos in FUNCTION_WORDS else tag


def _numbers_with(lemma: str, key: str, tag: Tag, readings: dict[str, list[Reading]]) -> list[Number]:
    """An inflected form as lemma is a slip, or holds for a noun's plural alone: Υπουργός Εξωτερικών."""
    is_inflected = lemma != key and any(r.key == key and r.tag.case for r in readings.get(lemma, []))
    if is_inflected and tag.pos in (Pos.NOUN, Pos.ADJ):
        return [Number.PLUR] if (tag.pos, tag.number) == (Pos.NOUN, Number.PLUR) else []
    return list(Number)


def _uses(sentences: list[Sentence]) -> dict[str, Counter[tuple[Tag, str]]]:
    uses: dict[str, Counter[tuple[Tag, str]]] = defaultdict(Counter)
    for gold in (gold for sentence in sentences for gold in sentence):
        if not (gold.spelling.isupper() and len(gold.spelling) > 1):
            uses[gold.spelling.lower()][gold.tag, gold.lemma] += 1
    return dict(uses)
