"""Two words that act as one adjective which never declines: το κατά κεφαλήν εισόδημα."""

import numpy as np

from extraction.core.analysis import Analysis, Pos, Words
from extraction.core.arrays import following, previous
from extraction.core.grammar import Grammar


def join_fixed_modifiers(analysis: Analysis, grammar: Grammar) -> Analysis:
    """The same analysis with one token for each of them."""
    pairs = [entry.split("+") for entry in grammar.fixed_modifiers.split()]
    numbers = {word: number for number, word in enumerate(sorted({*np.ravel(pairs).tolist()}), 1)}
    entry = np.zeros((len(numbers) + 1,) * 2, np.int32)
    for number, (first, second) in enumerate(pairs, 1):
        entry[numbers[first], numbers[second]] = number

    words = analysis.words
    listed = np.array([numbers.get(word.lower().replace("'", "’"), 0) for word in words.spelling], np.uint8)
    token = listed[analysis.word]
    found = entry[token, following(token * ~analysis.starts_sentence)]
    opens = found > 0
    if not opens.any():
        return analysis

    spelling = [" ".join(pair) for pair in pairs]
    keys = ["-".join(pair) for pair in pairs]
    untagged: tuple[np.ndarray, ...] = (words.case, words.gender, words.number, words.is_participle)
    words = Words(
        words.spelling + spelling,
        words.lemma + spelling,
        words.key + keys,
        np.pad(words.pos, (0, len(pairs)), constant_values=Pos.ADJ),
        *(np.pad(column, (0, len(pairs))) for column in untagged),
    )
    kept = ~previous(opens)
    return Analysis(
        words=words,
        word=np.where(opens, len(listed) + found - 1, analysis.word)[kept],
        start=analysis.start[kept],
        end=np.where(opens, following(analysis.end), analysis.end)[kept],
        starts_sentence=analysis.starts_sentence[kept],
    )
