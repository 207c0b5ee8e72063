"""One batch of text, reduced to its candidates' distinct wordings and the places where they stand."""

from dataclasses import dataclass
from enum import IntFlag, auto

import numpy as np

from extraction.core.analysis import Analysis, Words
from extraction.core.arrays import Hashes, Ints, Mask, Rows, distinct, mix, previous, sum_by, take
from extraction.core.candidates.fixed_modifiers import join_fixed_modifiers
from extraction.core.candidates.mending import without_possessives, without_scare_quotes
from extraction.core.candidates.phrases import Link, Phrases, find_phrases
from extraction.core.candidates.spans import Spans, find_spans
from extraction.core.candidates.wholeness import is_piece_of_name, is_whole
from extraction.core.candidates.word_classes import Is, WordClasses, classify, flag, has
from extraction.core.grammar import Grammar
from extraction.core.result import Method

# An occurrence is packed as its offset in the corpus times this, plus its length in characters.
LENGTH_LIMIT = 256
# Τράπεζα της Ελλάδος says little about how τράπεζα is written: a use on its own outvotes this many such.
OWN_CAPITALS = 1000


class Role(IntFlag):
    """A token's part in a span. A token with none is passed over, as και έμμεσοι is for άμεσοι φόροι."""

    HEAD = auto()
    MODIFIER = auto()
    PREPOSITION = auto()
    NEGATION = auto()
    ARTICLE = auto()
    OPENS_GROUP = auto()
    NEGATED = auto()
    APPOSED = auto()
    STARTS_SENTENCE = auto()


NAMING = Role.HEAD | Role.MODIFIER


@dataclass(frozen=True)
class Counts:
    """A key may have several rows."""

    key: Hashes
    pair: Hashes  # the same for A B and B A, under the paper's method
    count: Ints
    capitals: Ints  # positive when it is mostly written as a name


@dataclass(frozen=True)
class Wordings:
    """Each distinct way in which a candidate is written and tagged."""

    digest: Hashes
    tokens: Ints  # how many of `Tally.word` and `Tally.role` are its own
    whole_count: Ints
    is_recovered: Mask


@dataclass(frozen=True)
class Uses:
    wording: Ints
    place: Ints  # see LENGTH_LIMIT
    first: Ints  # counts the batch's content words
    length: Ints  # in content words, or zero when they aren't contiguous


@dataclass(frozen=True)
class Tally:
    counts: Counts  # one row for each wording
    wordings: Wordings
    uses: Uses
    word: Ints
    role: Ints


@dataclass(frozen=True)
class Batch:
    """A tally with the table that its words point into."""

    tally: Tally
    words: Words
    classes: WordClasses


def tally(analysis: Analysis, grammar: Grammar, method: Method, starts: Ints, offsets: Ints) -> Batch:
    """The text from `starts[i]` on lies at `offsets[i]` in the corpus, or is left out if that is negative."""
    if method is Method.DEFAULT:
        analysis = join_fixed_modifiers(analysis, grammar)
    classes = classify(analysis.words, grammar)
    if method is Method.DEFAULT:
        analysis = without_possessives(without_scare_quotes(analysis, classes), classes, grammar)
    phrases = find_phrases(analysis, classes, grammar, method)
    spans = find_spans(phrases, method)
    first, last = phrases.words.start[spans.first], phrases.words.token[spans.last]
    start, length = analysis.start[first], analysis.end[last] - analysis.start[first]
    segment = np.searchsorted(starts, start, "right") - 1
    place = (offsets[segment] + start - starts[segment]) * LENGTH_LIMIT + length
    wanted = (offsets[segment] >= 0) & (length < LENGTH_LIMIT)
    spans, first, last, place = take(spans, wanted), first[wanted], last[wanted], place[wanted]

    rows = Rows(last - first + 1)
    token = rows.spread(first) + rows.place
    role = _roles(analysis, phrases, spans, rows, token)
    word = analysis.word[token]
    digest = rows.hash(word_digests(analysis.words, classes)[word] + role.astype(np.uint64))
    example, wording = distinct(digest)

    rows, items = rows.select(example)
    word, role = word[items], role[items]
    count = np.bincount(wording)
    key, pair = _keys(rows, classes.lemma[word], role)
    votes = _capitals(rows, classes.flags[word], role)
    pieces = sum_by(wording, is_piece_of_name(phrases, spans), len(example)) * (votes > 0)
    counts = Counts(
        key,
        pair if method is Method.PAPER else key,
        count.astype(np.int32),
        ((count - pieces) * votes * OWN_CAPITALS + pieces).astype(np.int32),
    )
    whole = sum_by(wording, is_whole(phrases, spans), len(example)).astype(np.int32)
    wordings = Wordings(digest[example], rows.lengths.astype(np.uint8), whole, spans.is_recovered[example])
    contiguous_length = (spans.length * ~spans.is_recovered).astype(np.uint8)
    uses = Uses(wording, place, spans.first.astype(np.int32), contiguous_length)
    used, word = distinct(word)
    rows_used = analysis.word[token[items[used]]]
    result = Tally(counts, wordings, uses, word, role.astype(np.uint16))
    return Batch(result, take(analysis.words, rows_used), take(classes, rows_used))


def word_digests(words: Words, classes: WordClasses) -> Hashes:
    """Tells the rows of a word table apart, whichever batch they came from."""
    tags = np.zeros(len(words.pos), np.int64)
    for column in (words.pos, words.case, words.gender, words.number, words.is_participle):
        tags = tags * 32 + column
    return mix(mix(classes.lemma, classes.flags) + classes.spelling, tags)


def single_word_keys(lemma: Hashes) -> Hashes:
    return mix(lemma, int(Role.HEAD))


def _token_roles(analysis: Analysis, phrases: Phrases) -> Ints:
    words, link = phrases.words, phrases.link
    role = flag(has(words.token_flags, Is.ARTICLE), Role.ARTICLE)
    role |= flag(has(words.token_flags, Is.PREPOSITION), Role.PREPOSITION)
    role[words.start[words.is_negated]] = Role.NEGATION
    is_head = phrases.noun == np.arange(len(link))
    role[words.token] = flag(is_head, Role.HEAD) | flag(~is_head, Role.MODIFIER)
    role[words.token] |= flag(words.is_negated, Role.NEGATED) | flag(link == Link.APPOSITION, Role.APPOSED)
    role[words.token] |= flag(link > Link.GROUP, Role.OPENS_GROUP)
    # A capital tells nothing after a number or a bracket that opens the sentence: 1. Φόρος.
    is_word = ~has(words.token_flags, Is.NUMBER | Is.OTHER | Is.QUOTE)
    opening = analysis.starts_sentence | previous(analysis.starts_sentence & ~is_word)
    return role | flag(opening & has(words.token_flags, Is.CAPITALISED), Role.STARTS_SENTENCE)


def _roles(analysis: Analysis, phrases: Phrases, spans: Spans, rows: Rows, token: Ints) -> Ints:
    words = phrases.words
    role = _token_roles(analysis, phrases)[token]
    first = rows.first + words.is_negated[spans.first]
    role[first] &= ~int(Role.OPENS_GROUP | Role.APPOSED)
    # A lone adjective heads itself, and so does the last noun of a cut compound: wind in wind turbine.
    heads = rows.last[(spans.length == 1) | words.is_noun[spans.last]]
    role[heads] = role[heads] & ~int(Role.MODIFIER) | int(Role.HEAD)

    parted = np.flatnonzero(spans.is_recovered)
    second, opens = spans.second[parted], spans.link[parted] != Link.GROUP
    distance = words.token[second] - words.token[spans.first[parted]]
    role[first[parted] + distance] |= flag(opens, Role.OPENS_GROUP)
    kept = words.is_negated[second].astype(int) + (opens & words.after_genitive_article[second])
    skipped = Rows(distance - 1 - kept)
    role[skipped.spread(first[parted] + 1) + skipped.place] = 0
    return role


def _keys(rows: Rows, lemma: Hashes, role: Ints) -> tuple[Hashes, Hashes]:
    """A sum forgets order, so only what salts a word tells keys apart: its group and its part in it."""
    group = rows.running_sum(has(role, Role.OPENS_GROUP))
    part = role & int(NAMING | Role.PREPOSITION | Role.NEGATED)
    key = rows.sum(mix(lemma, group * 256 + part) * (part != 0))
    return key, rows.sum(single_word_keys(lemma) * has(role, NAMING))


def _capitals(rows: Rows, flags: Ints, role: Ints) -> Ints:
    """One vote for a name, two against, and none where a heading or a sentence's start gave the capital."""
    naming = has(role, NAMING)
    lower = rows.any(naming & ~has(flags, Is.CAPITALISED))
    chosen = naming & ~has(role, Role.STARTS_SENTENCE) & ~has(flags, Is.ALL_CAPITALS)
    return np.where(lower, -2, rows.any(chosen | naming & has(flags, Is.PROPER | Is.ACRONYM)))
