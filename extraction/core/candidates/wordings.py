"""The wordings of the candidates that are kept, joined across batches, and their keys and forms."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from extraction.core import keys
from extraction.core.arrays import (
    Hashes,
    Ints,
    Mask,
    Rows,
    changes,
    concatenate,
    distinct,
    mix,
    objects,
    previous,
    sum_by,
    take,
)
from extraction.core.candidates.tally import NAMING, Role, Tally
from extraction.core.candidates.vocabulary import WordColumns
from extraction.core.candidates.word_classes import Is, has
from extraction.core.grammar import Grammar

MOST_FORMS = 40


@dataclass(frozen=True)
class Tokens:
    """Rows of tokens, each with its word and its role."""

    rows: Rows
    word: Ints
    role: Ints

    def select(self, rows: Ints) -> "Tokens":
        chosen, items = self.rows.select(rows)
        return Tokens(chosen, self.word[items], self.role[items])

    def keep(self, wanted: Mask) -> "Tokens":
        return Tokens(Rows(self.rows.sum(wanted)), self.word[wanted], self.role[wanted])

    @cached_property
    def group(self) -> Ints:
        """The number of each token's noun group. A preposition or an article stays with the one before."""
        return self.rows.running_sum(has(self.role, Role.OPENS_GROUP))


@dataclass(frozen=True)
class WordingColumns:
    candidate: Ints
    key: Hashes
    digest: Hashes
    count: Ints
    whole_count: Ints
    is_recovered: Mask
    length: Ints


def join_wordings(domain: list[Tally], of_wording: list[Ints]) -> tuple[WordingColumns, Tokens]:
    """In the order of their digests, so that ties fall the same way however the texts were batched."""
    parts, words, roles = [], [], []
    for tally, candidate in zip(domain, of_wording, strict=False):
        local, counts, kept = tally.wordings, tally.counts, candidate >= 0
        columns = WordingColumns(
            candidate,
            counts.key,
            local.digest,
            counts.count,
            local.whole_count,
            local.is_recovered,
            local.tokens,
        )
        parts.append(take(columns, np.flatnonzero(kept)))
        kept_tokens = np.repeat(kept, local.tokens)
        words.append(tally.word[kept_tokens])
        roles.append(tally.role[kept_tokens])
    every = concatenate(parts)
    example, wording = distinct(every.digest)
    joined = take(every, example)
    joined.count[:] = sum_by(wording, every.count, len(example))
    joined.whole_count[:] = sum_by(wording, every.whole_count, len(example))
    return joined, Tokens(Rows(every.length), np.concatenate(words), np.concatenate(roles)).select(example)


def pooled(wordings: WordingColumns, likeness: Hashes) -> tuple[Ints, Ints]:
    """One wording for each likeness, and for every wording the count of all that are like it."""
    example, alike = distinct(mix(likeness, wordings.candidate))
    return example, sum_by(alike, wordings.count, len(example))[alike]


def attested_forms(wordings: WordingColumns, tokens: Tokens, words: WordColumns) -> list[str]:
    tokens = tokens.keep(~has(words.flags[tokens.word], Is.QUOTE))
    spelling = tokens.rows.hash(words.spelling_hash[tokens.word])
    example, count = pooled(wordings, spelling)
    # "άμεσοι και έμμεσοι φόροι" is a form of άμεσος φόρος only where it has no other.
    is_direct = np.bincount(wordings.candidate, ~wordings.is_recovered) > 0
    example = example[~(wordings.is_recovered & is_direct[wordings.candidate])[example]]
    example = example[np.lexsort((-count[example], wordings.candidate[example]))]
    example = example[Rows.of_runs(wordings.candidate[example]).place < MOST_FORMS]
    shown = tokens.select(example)
    forms = shown.rows.join(words.spelling[shown.word], " ")
    return Rows.of_runs(wordings.candidate[example]).join(objects(forms), "|")


def lemma_strings(tokens: Tokens, words: WordColumns, grammar: Grammar) -> list[str]:
    tokens = tokens.keep(has(tokens.role, NAMING | Role.PREPOSITION | Role.NEGATION))
    lemma = words.lemma[tokens.word]
    lemma[has(tokens.role, Role.NEGATION)] = grammar.negation
    return tokens.rows.join(lemma, " ")


def key_strings(tokens: Tokens, words: WordColumns, grammar: Grammar) -> list[str]:
    tokens = tokens.keep(has(tokens.role, NAMING | Role.PREPOSITION))
    example, lemma = distinct(words.lemma_hash[tokens.word] + has(tokens.role, Role.NEGATED))
    names = objects(keys.key_words(words.lemma[tokens.word[example]].tolist()))
    negated = has(tokens.role[example], Role.NEGATED)
    names[negated] = grammar.negation + keys.AFTER_NEGATION + names[negated]
    alphabetical = np.argsort(sorted(range(len(names)), key=names.tolist().__getitem__))[lemma]

    is_preposition, is_modifier = has(tokens.role, Role.PREPOSITION), has(tokens.role, Role.MODIFIER)
    group = tokens.rows.row * 8 + tokens.group + is_preposition
    part = 1 + is_modifier - is_preposition
    order = np.argsort((group * 3 + part) * len(names) + alphabetical)

    opens = changes(group[order]) & (tokens.rows.place > 0)
    separators = ["", keys.BEFORE_GROUP, keys.BEFORE_ADJECTIVE, keys.BEFORE_GROUP + keys.BEFORE_ADJECTIVE]
    separator = objects(separators)[opens + 2 * is_modifier[order]]
    separator[previous(is_preposition[order])] = keys.AFTER_PREPOSITION
    return tokens.rows.join(separator + names[lemma[order]], "")
