"""Rows for unknown words: what the known words with the same ending are."""

from collections import defaultdict
from collections.abc import Iterator
from math import log

from extraction.core.greek.edits import Edit
from extraction.core.greek.lexicon import CAPITALISED_ENDING, ENDING, LONGEST_ENDING
from extraction.core.greek.stress import is_stressed
from extraction.core.greek.training.rows import MOST_READINGS, Option, Row
from extraction.core.greek.training.tags import FUNCTION_WORDS, Tag

FEWEST_WORDS = 6
LEAST_SHARE = 0.02
# New words are like rare ones.
HIGHEST_FREQUENCY = log(100)


def ending_rows(words: dict[str, Row]) -> Iterator[tuple[str, Row]]:
    models: dict[str, list[list[Option]]] = defaultdict(list)
    for form, row in words.items():
        is_name = form[0].isupper()
        is_typical = row.frequency < HIGHEST_FREQUENCY and row.options[0].tag.pos not in FUNCTION_WORDS
        if is_typical and is_stressed(form) and form.isalpha():
            for length in range(1, min(LONGEST_ENDING, len(form) - 1) + 1):
                models[(CAPITALISED_ENDING if is_name else ENDING) + form[-length:]].append(row.options)
    for name, lists in models.items():
        if len(lists) >= FEWEST_WORDS and (options := _vote(lists, len(name) - 1)):
            yield name, Row(options, log(len(lists)))


def _vote(words: list[list[Option]], length: int) -> list[Option]:
    shares: dict[Tag, float] = defaultdict(float)
    edits: dict[Tag, dict[tuple[Edit, Edit], float]] = defaultdict(lambda: defaultdict(float))
    for options in words:
        for tag, probability, key, lemma in options:
            if probability > LEAST_SHARE and tag.pos not in FUNCTION_WORDS:
                shares[tag] += probability / len(words)
                if key.cut <= length:
                    edits[tag][key, lemma if lemma.cut <= length else key] += probability
    return [
        Option(tag, share, *max(edits[tag], key=edits[tag].__getitem__))
        for tag, share in sorted(shares.items(), key=lambda pair: -pair[1])[:MOST_READINGS]
        if share > LEAST_SHARE and edits[tag]
    ]
