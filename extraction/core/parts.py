"""Cuts a long document into parts that can be analysed apart."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from more_itertools import constrained_batches

from extraction.core.texts import Text

# CoNLL-U takes about this many characters for each one of its text.
CONLLU_BULK = 10
WORD_LINE = re.compile(r"^[\d-]+\t", re.MULTILINE)


class Part(NamedTuple):
    """`source` is the document's content from `start` to `stop`, or the CoNLL-U for that."""

    start: int
    stop: int
    source: str


def parts(text: Text, batch_size: int) -> Iterator[Part]:
    """Plain parts are smaller than a batch, so that several fill one evenly. A tagged part is a batch."""
    if text.conllu:
        return _tagged_parts(text, batch_size * CONLLU_BULK)
    return (
        Part(start, stop, text.content[start:stop]) for start, stop in cuts(text.content, batch_size // 4)
    )


def _tagged_parts(text: Text, size: int) -> Iterator[Part]:
    """The content has a line for each block that holds a word."""
    start, lines = 0, iter(text.content.split("\n"))
    for blocks in constrained_batches(
        filter(WORD_LINE.search, text.conllu.split("\n\n")), size, strict=False
    ):
        stop = start + sum(len(line) + 1 for line in islice(lines, len(blocks))) - 1
        yield Part(start, stop, "\n\n".join(blocks))
        start = stop + 1


def cuts(text: str, size: int) -> Iterator[tuple[int, int]]:
    """Parts of at most `size` characters that end with a line or, in an endless line, a sentence or word."""
    start = 0
    while len(text) - start > size:
        ends = (text.rfind(mark, start, start + size) + 1 for mark in ("\n", ". ", " "))
        stop = next((end for end in ends if end > start), start + size)
        yield start, stop
        start = stop
    yield start, len(text)
