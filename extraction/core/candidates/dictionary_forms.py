"""The form that people read: δημόσιο χρέος, ίδια κεφάλαια, Τράπεζα της Ελλάδος.

A candidate's best attested wording gives the word order, the articles and everything after the head noun.
The head and its adjectives are then put in the nominative.
"""

import numpy as np

from extraction.core.analysis import Case, Gender, Number, Pos
from extraction.core.arrays import Ints, Mask, changes, distinct, mix, objects, previous, sum_by
from extraction.core.candidates.counting import Counted
from extraction.core.candidates.tally import NAMING, Role
from extraction.core.candidates.vocabulary import WordColumns
from extraction.core.candidates.word_classes import Is, has
from extraction.core.candidates.wordings import Tokens, WordingColumns, pooled
from extraction.core.grammar import Grammar

# A term is shown in the plural when the singular has less than this share of its uses.
SINGULAR_SHARE = 0.1
# Dictionaries list a lone noun in the singular, so it needs many plurals and next to no singular.
LONE_SINGULAR_SHARE, LONE_PLURALS = 0.02, 10


def best_wordings(
    wordings: WordingColumns, tokens: Tokens, words: WordColumns, counted: Counted
) -> tuple[Ints, Ints]:
    """Each candidate's wording to show, and the number to show it in."""
    candidate, rows, role, flags = wordings.candidate, tokens.rows, tokens.role, words.flags[tokens.word]
    declines = _declines(tokens)
    is_plural = words.number[_head(tokens)] == Number.PLUR
    singular = sum_by(candidate, wordings.count * ~is_plural, len(counted.key))
    total, lone = counted.domain_count, candidate[rows.lengths == 1]
    plural = singular < SINGULAR_SHARE * total
    plural[lone] = ((singular < LONE_SINGULAR_SHARE * total) & (total >= LONE_PLURALS))[lone]

    likeness = np.where(declines, words.lemma_hash[tokens.word], words.spelling_hash[tokens.word])
    _, count = pooled(wordings, rows.hash(likeness))
    capitalised = has(flags[rows.first], Is.CAPITALISED)
    faults = [
        wordings.key != counted.key[candidate],
        rows.any(has(flags, Is.ALL_CAPITALS) & ~has(flags, Is.ACRONYM)),
        rows.any(role & ~np.uint16(Role.STARTS_SENTENCE) == 0),
        rows.any(
            has(role, Role.MODIFIER)
            & ~has(role, Role.OPENS_GROUP)
            & previous(has(role, Role.HEAD))
            & (rows.place > 0)
        ),
        capitalised != counted.is_name[candidate],
    ]
    rank = np.zeros(len(candidate), np.int64)
    for fault in faults:
        rank = rank * 2 + fault
    is_ready = (is_plural == plural[candidate]) & ~rows.any(declines & ~_is_nominative(tokens, words))
    order = np.lexsort(
        (-wordings.count, -count * 2 - is_ready, candidate.astype(np.int64) << len(faults) | rank)
    )
    return order[changes(candidate[order])], np.where(plural, Number.PLUR, Number.SING)


def usual_genders(wordings: WordingColumns, tokens: Tokens, words: WordColumns) -> Ints:
    """Each word's gender by the vote of its lemma's uses, since a genitive often hides it."""
    example, lemma = distinct(words.lemma_hash)
    head = _head(tokens)
    known = wordings.count * (words.gender[head] != Gender.NONE) * has(words.flags[head], Is.NOUN)
    votes = sum_by(lemma[head] * len(Gender) + words.gender[head], known, len(example) * len(Gender))
    return votes.reshape(-1, len(Gender)).argmax(axis=1)[lemma]


def dictionary_forms(
    tokens: Tokens,
    words: WordColumns,
    number: Ints,
    genders: Ints,
    is_name: Mask,
    is_fragment: Mask,
    grammar: Grammar,
) -> list[str]:
    """`tokens` holds each candidate's best wording. A fragment has no dictionary form, and stays as it is."""
    tokens = tokens.keep(
        (tokens.role & ~np.uint16(Role.STARTS_SENTENCE) != 0) | tokens.rows.spread(is_fragment)
    )
    rows, word, flags = tokens.rows, tokens.word, words.flags[tokens.word]
    text, head = words.spelling[word], _head(tokens)
    declines = _declines(tokens) & ~rows.spread(is_fragment) & ~has(flags, Is.ACRONYM | Is.FOREIGN)

    # An adjective that stands alone is given as its lemma.
    has_noun = rows.spread(has(words.flags[head], Is.NOUN))
    is_ready = has_noun & ~rows.spread(rows.any(declines & ~_is_nominative(tokens, words)))
    is_ready &= rows.spread((words.number[head] == number) | (words.number[head] == Number.NONE))
    is_noun = has(flags, Is.NOUN)
    # Without Greek's paradigms, only a noun changes: to its lemma.
    inflects = words.case[word] != Case.NONE if grammar.nominative else is_noun | ~has_noun
    rebuilt = np.flatnonzero(declines & ~is_ready & inflects)
    gender = np.where(is_noun, genders[word], rows.spread(genders[head]))
    wanted = np.where(has_noun, rows.spread(number), Number.SING)
    text[rebuilt] = _nominatives(words, word[rebuilt], (gender * has_noun)[rebuilt], wanted[rebuilt], grammar)

    keeps_capital = rows.spread(is_name) | has(flags, Is.PROPER)
    if grammar.has_compounds:
        # English capitalises adjectives too, and taggers take the words of any title for names.
        in_title = ~rows.any(has(tokens.role, NAMING) & ~has(flags, Is.CAPITALISED))
        keeps_capital |= ~has(tokens.role, Role.STARTS_SENTENCE)
        keeps_capital &= rows.spread(is_name | ~in_title)
    capital = has(flags, Is.CAPITALISED) & ~has(flags, Is.ACRONYM)
    lowered = np.flatnonzero(
        capital & (declines | has(tokens.role, Role.STARTS_SENTENCE | Role.NEGATION)) & ~keeps_capital
    )
    text[lowered] = objects([spelling.lower() for spelling in text[lowered]])
    raised = np.intersect1d(rebuilt, np.flatnonzero(capital & keeps_capital), assume_unique=True)
    text[raised] = objects([spelling[:1].upper() + spelling[1:] for spelling in text[raised]])
    return rows.join(text, " ")


def _nominatives(words: WordColumns, word: Ints, gender: Ints, number: Ints, grammar: Grammar) -> np.ndarray:
    lemma = words.lemma[word]
    if grammar.nominative is None:
        return np.where(number == Number.PLUR, words.spelling[word], lemma)
    pos = np.where(has(words.flags[word], Is.NOUN), Pos.NOUN, Pos.ADJ)
    example, request = distinct(mix(words.lemma_hash[word], pos * 16 + gender * 4 + number))
    requests = zip(*(column[example].tolist() for column in (lemma, pos, gender, number)), strict=True)
    forms = [grammar.nominative(key.lower(), Pos(p), Gender(g), Number(n)) for key, p, g, n in requests]
    return objects(forms)[request]


def _head(tokens: Tokens) -> Ints:
    """The word that heads each row, or its first if it has no noun."""
    place = np.where(has(tokens.role, Role.HEAD), tokens.rows.place, 256)
    return tokens.word[tokens.rows.first + np.minimum.reduceat(place, tokens.rows.first) % 256]


def _declines(tokens: Tokens) -> Mask:
    """The words that change with the term's case: the head, its adjectives, and a noun in apposition."""
    apposed = has(tokens.role, Role.APPOSED) & (tokens.group == 1)
    return has(tokens.role, NAMING) & (tokens.group == 0) | apposed


def _is_nominative(tokens: Tokens, words: WordColumns) -> Mask:
    case = words.case[tokens.word]
    return (
        (case == Case.NOM)
        | (case == Case.NONE)
        | (case == Case.ACC) & (words.gender[tokens.word] == Gender.NEUT)
    )
