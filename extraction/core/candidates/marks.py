"""Gives each candidate its kind and its pattern, from the wording that it is shown in."""

import numpy as np

from extraction.core.arrays import Ints, Mask, distinct
from extraction.core.candidates.tally import NAMING, Role
from extraction.core.candidates.vocabulary import WordColumns
from extraction.core.candidates.word_classes import Is, has
from extraction.core.candidates.wordings import Tokens, WordingColumns
from extraction.core.grammar import Grammar
from extraction.core.result import Kind, Pattern

NOUN_SHARE = 0.95


def usually_nouns(wordings: WordingColumns, tokens: Tokens, words: WordColumns) -> Mask:
    """For each word, whether nearly all uses of its lemma are tagged as nouns."""
    example, lemma = distinct(words.lemma_hash)
    lone = np.flatnonzero(tokens.rows.lengths == 1)
    word, count = tokens.word[tokens.rows.first[lone]], wordings.count[lone]
    nouns = np.bincount(lemma[word], count * has(words.flags[word], Is.NOUN), len(example))
    return (nouns > NOUN_SHARE * np.bincount(lemma[word], count, len(example)))[lemma]


def _first_that_holds(cases: dict, default: Kind | Pattern) -> Ints:
    numbers = [list(type(default)).index(value) for value in (*cases, default)]
    return np.select(list(cases.values()), numbers[:-1], numbers[-1]).astype(np.uint8)


def kinds(named: Tokens, words: WordColumns, is_name: Mask) -> Ints:
    flags, rows = words.flags[named.word], named.rows
    cases = {
        Kind.UNIT: rows.any(has(flags, Is.UNIT) & has(named.role, Role.HEAD) & (named.group == 0)),
        Kind.ACRONYM: ~rows.any(~has(flags, Is.ACRONYM)),
        Kind.NAME: is_name,
    }
    return _first_that_holds(cases, Kind.COMMON)


def patterns(tokens: Tokens, words: WordColumns, is_name: Mask, is_noun: Mask, grammar: Grammar) -> Ints:
    rows, role, flags = tokens.rows, tokens.role, words.flags[tokens.word]
    is_head = has(role, Role.HEAD) & (tokens.group == 0)
    groups, is_single = tokens.group[rows.last] + 1, rows.sum(has(role, NAMING)) == 1
    classifies = np.array([lemma.endswith(grammar.classifying_endings) for lemma in words.lemma], bool)
    is_modifier, is_proper = has(role, Role.MODIFIER), has(flags, Is.PROPER) & ~has(flags, Is.ACRONYM)
    # μετοχή του ΟΤΕ, and also απόφαση της Επιτροπής
    names_something = has(flags, Is.PROPER | Is.ACRONYM) | (tokens.group > 0) & ~rows.spread(is_name)
    cases = {
        Pattern.ADJECTIVE: is_single & has(flags[rows.last], Is.ADJECTIVE),
        Pattern.FRAGMENT: rows.sum(has(role, Role.HEAD)) < groups,
        Pattern.MISREAD: rows.any(is_modifier & has(flags, Is.ADJECTIVE) & is_noun[tokens.word]),
        Pattern.DESCRIPTION: rows.any(has(flags, Is.VAGUE) & (is_head | has(flags, Is.ADJECTIVE))),
        Pattern.PROPER_NAME: is_name & ~rows.any(has(role, NAMING) & ~is_proper),
        Pattern.NOUN: is_single,
        Pattern.WITH_NAME: rows.any(names_something & has(flags, Is.CAPITALISED)),
        Pattern.PREPOSITION: rows.any(has(role, Role.PREPOSITION)),
        Pattern.ARTICLE: rows.any(has(role, Role.ARTICLE)),
        Pattern.COMPOUND: groups > 1,
        Pattern.PARTICIPLE: rows.any(is_modifier & has(flags, Is.PARTICIPLE)),
        Pattern.CLASSIFIED: rows.any(is_modifier & classifies[tokens.word]),
    }
    return _first_that_holds(cases, Pattern.MODIFIED)
