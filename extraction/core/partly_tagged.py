"""CoNLL-U that leaves its lemmas, parts of speech or features empty gets them from the analyser."""

from dataclasses import replace
from typing import Any

import numpy as np

from extraction.core.analysis import Analyser, Analysis
from extraction.core.arrays import distinct, objects, take
from extraction.core.tagged import FEATS, LEMMA, UPOS, has_column, read_conllu

# What each column tells of a word.
FIELDS = {LEMMA: ["lemma", "key"], UPOS: ["pos"], FEATS: ["case", "gender", "number", "is_participle"]}


def read_completed(conllu: str, analyser: Analyser) -> tuple[str, Analysis]:
    """The file's tokens and whatever columns it fills are kept as they are."""
    text, given = read_conllu(conllu)
    missing = [name for column, names in FIELDS.items() if not has_column(conllu, column) for name in names]
    if not missing or not len((guessed := analyser.analyse(text)).word):
        return text, given
    token = np.minimum(np.searchsorted(guessed.start, given.start), len(guessed.start) - 1)
    is_same = (guessed.start[token] == given.start) & (guessed.end[token] == given.end)
    guess = np.where(is_same, guessed.word[token], -1)
    example, word = distinct(guess.astype(np.int64) * len(given.words.key) + given.word)
    words, guesses = take(given.words, given.word[example]), take(guessed.words, guess[example])
    filled: dict[str, Any] = {}
    for name in missing:
        own, other = getattr(words, name), getattr(guesses, name)
        chosen = np.where(is_same[example], objects(other), objects(own))
        filled[name] = chosen.tolist() if isinstance(own, list) else chosen.astype(own.dtype)
    return text, replace(given, words=replace(words, **filled), word=word.astype(np.int32))
