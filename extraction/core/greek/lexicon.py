"""Finds rows of the model's lexicon by name."""

from functools import cache

import numpy as np

from extraction.core.folding import fold
from extraction.core.greek.edits import Edit
from extraction.core.greek.model import ENCODING, LONGEST_NAME, Model, load_model
from extraction.core.greek.stress import stress_of, stressed_on

# A word in no list is read by its ending. Such rows are named -ικών, or +ίδης for capitalised words.
ENDING, CAPITALISED_ENDING = "-", "+"
LONGEST_ENDING = 7

_LETTERS = bytes(range(256)).decode(ENCODING, "replace")
FOLDING = bytes(
    fold(letter).encode(ENCODING)[0] if letter.isalpha() and "Ά" <= letter <= "ώ" else code
    for code, letter in enumerate(_LETTERS)
)


def encode(name: str) -> bytes:
    """Other alphabets' letters become escapes, which match no row."""
    return name.encode(ENCODING, "backslashreplace")


class Lexicon:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.first_reading = np.concatenate([[0], np.cumsum(model.reading_count, dtype=np.intp)])
        self._folded = np.frombuffer(model.names.tobytes().translate(FOLDING), model.names.dtype)
        self.edit = cache(lambda place: Edit.parse(model.edits.item(place).decode(ENCODING)))

    def variants(self, name: str) -> dict[str, int]:
        """The rows that differ from `name` at most in letter case and accents. They are neighbours."""
        folded, found = encode(name).translate(FOLDING), {}
        if len(folded) <= LONGEST_NAME:
            row = int(self._folded.searchsorted(folded))
            while row < len(self._folded) and self._folded.item(row) == folded:
                found[self.name(row)] = row
                row += 1
        return found

    def name(self, row: int) -> str:
        return self.model.names.item(row).decode(ENCODING)

    def readings(self, row: int) -> range:
        return range(self.first_reading.item(row), self.first_reading.item(row + 1))

    def commonest(self, rows: list[int]) -> int:
        return max(rows, key=self.model.frequency.item)

    def by_ending(self, word: str) -> int | None:
        """The row of the longest known ending of a word that has its stress mark."""
        family = CAPITALISED_ENDING if word[0].isupper() else ENDING
        for length in range(min(LONGEST_ENDING, len(word) - 1), 0, -1):
            name = family + word[-length:]
            if (row := self.variants(name).get(name)) is not None:
                return row
        return None

    def with_likely_stress(self, word: str) -> str:
        """Stress an unmarked lower-case word as most words with its ending are: τιτλοποιησεων."""
        for length in range(min(LONGEST_ENDING, len(word) - 1), 0, -1):
            if rows := list(self.variants(ENDING + word[-length:]).values()):
                ending = self.name(self.commonest(rows))
                if stress := stress_of(ending):
                    return stressed_on(word, stress)
                break
        return stressed_on(word, 3)


@cache
def load_lexicon() -> Lexicon:
    return Lexicon(load_model())
