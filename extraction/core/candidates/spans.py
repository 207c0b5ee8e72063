"""The stretches of each phrase that count as candidates, alone or nested."""

from dataclasses import dataclass

import numpy as np

from extraction.core.arrays import Ints, Mask, concatenate, following, take
from extraction.core.candidates.coordination import shared_words
from extraction.core.candidates.phrases import Link, Phrases
from extraction.core.keys import MAX_TERM_WORDS
from extraction.core.result import Method


@dataclass(frozen=True)
class Spans:
    """Content word `first`, then those from `second` to `last`. A single word has `second == last + 1`."""

    first: Ints
    second: Ints
    last: Ints
    link: Ints  # between `first` and `second`
    is_recovered: Mask  # from a coordination

    @property
    def length(self) -> Ints:
        return self.last - self.second + 2


def find_spans(phrases: Phrases, method: Method) -> Spans:
    index = np.arange(len(phrases.link))
    next_link = following(phrases.link)
    singles = Spans(index, index + 1, index, next_link, np.zeros(len(index), bool))
    pairs = take(Spans(index, index + 1, index + 1, next_link, singles.is_recovered), next_link != Link.NONE)
    if method is Method.PAPER:
        return concatenate([singles, pairs])

    # No adjective is left without its noun at either end, and no name is cut.
    can_start = ~phrases.is_bound & (phrases.noun >= index) & (phrases.link != Link.APPOSITION)
    noun_so_far = phrases.words.is_noun | (phrases.noun >= 0) & (phrases.noun < index)
    can_end = ~following(phrases.is_bound) & noun_so_far

    first, second, link = shared_words(phrases)
    recovered = Spans(first, second, second, link, np.ones(len(first), bool))
    growing = concatenate([take(pairs, can_start[pairs.first]), take(recovered, ~phrases.is_bound[first])])
    found = [take(singles, ~phrases.is_bound & ~following(phrases.is_bound))]
    for _ in range(2, MAX_TERM_WORDS + 1):
        found.append(take(growing, can_end[growing.last]))
        growing = take(growing, next_link[growing.last] != Link.NONE)
        growing.last[:] += 1
    return concatenate(found)
