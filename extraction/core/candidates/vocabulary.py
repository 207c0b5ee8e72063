"""One table for the words of every batch."""

from dataclasses import dataclass

import numpy as np

from extraction.core.analysis import Words
from extraction.core.arrays import Hashes, Ints, concatenate, hash_strings, objects, take
from extraction.core.candidates.tally import word_digests
from extraction.core.candidates.word_classes import Is, WordClasses, has


@dataclass(frozen=True)
class WordColumns:
    spelling: np.ndarray
    lemma: np.ndarray
    spelling_hash: Hashes
    lemma_hash: Hashes
    flags: Ints
    case: Ints
    gender: Ints
    number: Ints


class Vocabulary:
    """Rows are numbered as batches arrive, so no result may depend on their order."""

    def __init__(self) -> None:
        self._rows: dict[int, int] = {}
        self._parts: list[WordColumns] = []

    def add(self, words: Words, classes: WordClasses) -> Ints:
        """The row of each of these words."""
        known, rows = len(self._rows), self._rows
        digests = word_digests(words, classes).tolist()
        found = np.array([rows.setdefault(digest, len(rows)) for digest in digests], np.int32)
        new, first = np.unique(found, return_index=True)
        columns = WordColumns(
            objects(words.spelling),
            objects(words.key),
            classes.spelling,
            classes.lemma,
            classes.flags,
            words.case,
            words.gender,
            words.number,
        )
        self._parts.append(take(columns, first[new >= known]))
        return found

    def columns(self) -> WordColumns:
        """Words that a heading put in capitals get their ordinary spelling back."""
        words = concatenate(self._parts)
        shouted = np.flatnonzero(has(words.flags, Is.ALL_CAPITALS) & ~has(words.flags, Is.ACRONYM))
        is_name = has(words.flags[shouted], Is.PROPER)
        spelling = [
            word.title() if name else word.lower()
            for word, name in zip(words.spelling[shouted], is_name, strict=True)
        ]
        words.spelling[shouted], words.spelling_hash[shouted] = objects(spelling), hash_strings(spelling)
        return words
