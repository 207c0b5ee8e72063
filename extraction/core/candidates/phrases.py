"""Flat noun phrases, found as the links between neighbouring nouns and adjectives."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from extraction.core.analysis import Analysis, Case, Number
from extraction.core.arrays import Ints, Mask, Rows, following, previous
from extraction.core.candidates.mending import attributives, in_foreign_sentence, mistagged_genitives
from extraction.core.candidates.word_classes import (
    CONTENT,
    WORD_CLASS,
    Is,
    WordClasses,
    has,
    listed_pairs,
    pair_hash,
)
from extraction.core.grammar import Grammar
from extraction.core.result import Method

# What the paper drops from inside a phrase, and how much of it may stand between two words.
DROPPED = Is.DETERMINER | Is.NUMBER | Is.PRONOUN | Is.ADVERB | Is.NEGATION | Is.QUOTE
LONGEST_GAP = 4


class Link(IntEnum):
    """How a content word joins the one before it."""

    NONE = 0
    GROUP = 1  # δημόσιο χρέος
    GENITIVE = 2  # αύξηση του κεφαλαίου
    APPOSITION = 3  # κράτος μέλος
    PREPOSITION = 4  # κέρδη προ φόρων


class ContentWords:
    """A text's nouns and adjectives, each with the gap of other tokens before it."""

    def __init__(self, analysis: Analysis, classes: WordClasses, grammar: Grammar, method: Method) -> None:
        self.token_flags = classes.flags[analysis.word]
        if method is Method.DEFAULT:
            self.token_flags[_names_nothing(analysis, classes, self.token_flags, grammar)] = Is.OTHER
            modifies = attributives(analysis, self.token_flags)
            self.token_flags[modifies] = self.token_flags[modifies] & ~int(WORD_CLASS) | int(Is.ADJECTIVE)
            if grammar.alphabet:
                self.token_flags[in_foreign_sentence(analysis, classes.flags[analysis.word])] = Is.OTHER
        self.token = np.flatnonzero(has(self.token_flags, CONTENT))
        self.flags = self.token_flags[self.token]
        self.is_noun = has(self.flags, Is.NOUN)
        word = analysis.word[self.token]
        self.case, self.gender = analysis.words.case[word], analysis.words.gender[word]
        self.number = analysis.words.number[word]
        if method is Method.DEFAULT:
            self.case[mistagged_genitives(analysis, self.token_flags)[self.token]] = Case.GEN

        negated = has(previous(self.token_flags), Is.NEGATION) & ~analysis.starts_sentence
        self.is_negated = negated[self.token] & (method is Method.DEFAULT)
        self.start = self.token - self.is_negated

        between = self.token_flags & int(WORD_CLASS & ~CONTENT)
        between[self.start] = 0
        between[following(analysis.starts_sentence)] |= int(Is.OTHER)
        self.gap = previous(np.bitwise_or.reduceat(between, self.token))
        self.gap[:1] = Is.OTHER
        self.gap_length = self.start - previous(self.token) - 1
        self.next_flags = following(self.token_flags * ~analysis.starts_sentence)[self.token]
        self.gap_opener = previous(self.next_flags)

        genitive_article = has(self.token_flags, Is.ARTICLE) & (
            analysis.words.case[analysis.word] == Case.GEN
        )
        self.after_genitive_article = previous(genitive_article)[self.start]
        self.before_genitive_article = following(genitive_article & ~analysis.starts_sentence)[self.token]

    def gap_within(self, allowed: Is) -> Mask:
        return (self.gap & ~int(allowed) == 0) & (self.gap_length <= LONGEST_GAP)

    def agree(self, left: Ints, right: Ints) -> Mask:
        """Forgives what taggers often confuse: nominative with accusative, and gender in the genitive."""

        def same(values: Ints) -> Mask:
            return (values[left] == values[right]) | (values[left] == 0) | (values[right] == 0)

        is_genitive = self.case == Case.GEN
        case = (is_genitive[left] == is_genitive[right]) | same(self.case)
        return case & same(self.number) & (same(self.gender) | is_genitive[right])


@dataclass(frozen=True)
class Phrases:
    words: ContentWords
    link: Ints
    # The words of a name or a loan, which no candidate may part: Άλαν Γκρίνσπαν, hedge fund.
    is_bound: Mask
    # The last noun of each word's group, or -1 for adjectives that have none.
    noun: Ints


def find_phrases(analysis: Analysis, classes: WordClasses, grammar: Grammar, method: Method) -> Phrases:
    words = ContentWords(analysis, classes, grammar, method)
    index = np.arange(len(words.token))
    agrees = words.agree(index - 1, index)
    adjacent = words.gap == 0
    two_nouns = adjacent & words.is_noun & previous(words.is_noun)

    close = words.gap_within(DROPPED) if method is Method.PAPER else adjacent
    in_group = close & agrees & ~previous(words.is_noun)
    is_bound = np.zeros_like(in_group)
    if grammar.has_compounds:
        in_group |= two_nouns
    else:
        shared = words.flags & previous(words.flags)
        is_bound = two_nouns & (has(shared, Is.FOREIGN) | has(shared, Is.PROPER) & agrees)
        in_group |= is_bound
        # Adjectives with no noun after them belong to the one before: λογαριασμός τραπεζικός.
        same_gender = (words.gender == previous(words.gender)) | (words.case == Case.NONE)
        trails = adjacent & agrees & same_gender & previous(words.is_noun) & (_nouns(words, in_group) < 0)
        if method is Method.DEFAULT:
            # One with a complement opens a clause: επιχείρηση εγκατεστημένη στην Ελλάδα.
            trails &= ~has(words.next_flags, Is.PREPOSITION | Is.ARTICLE | Is.ADVERB)
        in_group |= trails

    noun = _nouns(words, in_group)
    attaches = (noun >= 0) & previous(noun >= 0)
    # In κράτους μέλους της Ένωσης both are genitives, but in αριθμού μελών the numbers differ.
    appositive = two_nouns & has(words.flags, Is.APPOSITIVE) & agrees
    link = np.select(
        [
            in_group,
            appositive,
            attaches & _is_genitive(words, noun, method) & (not grammar.has_compounds),
            attaches & _has_linking_preposition(words) & (method is Method.DEFAULT),
        ],
        [Link.GROUP, Link.APPOSITION, Link.GENITIVE, Link.PREPOSITION],
    )
    return Phrases(words, link, is_bound, noun)


def _nouns(words: ContentWords, in_group: Mask) -> Ints:
    groups = Rows.of_runs(np.cumsum(~in_group))
    positions = np.where(words.is_noun, np.arange(len(in_group)), -1)
    return groups.spread(np.maximum.reduceat(positions, groups.first))


def _is_genitive(words: ContentWords, noun: Ints, method: Method) -> Mask:
    # Acronyms and loans show no case: μερίδια ΟΣΕΚΑ, δείκτης FTSE.
    caseless = words.is_noun & has(words.flags, Is.ACRONYM | Is.FOREIGN) & (words.number == Number.NONE)
    genitive = words.case[noun] == Case.GEN
    bare = (words.gap == 0) & (genitive | caseless)
    with_article = (words.gap == Is.ARTICLE) & (words.gap_length == 1) & words.after_genitive_article
    if method is Method.DEFAULT:
        return bare | with_article
    # An adverb or pronoun straight after the noun starts something else: φόρος εκτός Ελλάδας.
    padded = words.gap_within(DROPPED | Is.ARTICLE) & ~has(words.gap_opener, Is.ADVERB | Is.PRONOUN)
    return bare | with_article | padded & genitive


def _has_linking_preposition(words: ContentWords) -> Mask:
    # Two may act as one: κέρδη μετά από φόρους.
    bare = (words.gap == Is.PREPOSITION) & (words.gap_length <= 2) & has(words.gap_opener, Is.LINKING)
    with_article = (words.gap == Is.PREPOSITION | Is.ARTICLE) & (words.gap_length == 2)
    return bare | with_article & has(words.gap_opener, Is.LINKING_WITH_ARTICLE)


def _names_nothing(analysis: Analysis, classes: WordClasses, flags: Ints, grammar: Grammar) -> Mask:
    """Nouns and adjectives that do a function word's job: παρών, άρθρο 5, σε περίπτωση."""
    is_label = has(flags, Is.NUMBER | Is.DEBRIS) & ~analysis.starts_sentence
    is_amount = following(has(flags, Is.UNIT) & ~analysis.starts_sentence)  # κεφάλαιο 5 εκατ. ευρώ
    numbered = following(is_label & ~is_amount)
    empty = has(flags, Is.POINTER | Is.DEBRIS) | has(flags, Is.CITATION) & numbered
    amount = following(has(flags, Is.NUMBER) | has(flags, Is.ARTICLE) & following(has(flags, Is.NUMBER)))
    empty |= has(flags, Is.MEASURE) & (analysis.words.case[analysis.word] == Case.GEN) & amount

    nouns = np.flatnonzero(has(flags, Is.NOUN))
    before = np.maximum(nouns - 1 - has(previous(flags), Is.ARTICLE)[nouns], 0)
    pairs = pair_hash(classes.lemma[analysis.word[before]], classes.lemma[analysis.word[nouns]])
    joined = ~analysis.starts_sentence[nouns] & ~analysis.starts_sentence[np.minimum(before + 1, nouns)]
    empty[nouns[joined & np.isin(pairs, listed_pairs(grammar.idioms))]] = True
    return empty & has(flags, CONTENT)
