"""Every word that a form could belong to, by the declensions alone."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from extraction.core.greek.declensions import DECLENSIONS, Cell, attach
from extraction.core.greek.stress import is_stressed, stress_of, stressed_on, syllables, unstressed

LONGEST_ENDING = 7


class Lexeme(NamedTuple):
    stem: str
    declension: int

    @property
    def lemma(self) -> str:
        return attach(self.stem, DECLENSIONS[self.declension].ending)

    def paradigm(self) -> list[tuple[Cell, list[str]]]:
        cells = DECLENSIONS[self.declension].cells
        return [(cell, [attach(self.stem, ending) for ending in cell.endings]) for cell in cells]


def _index_endings() -> dict[str, list[tuple[int, str]]]:
    index = defaultdict(list)
    for number, declension in enumerate(DECLENSIONS):
        for ending in sorted({ending for cell in declension.cells for ending in cell.endings}):
            index[ending.lstrip("<")].append((number, ending))
    return dict(index)


_BY_ENDING = _index_endings()


def lexemes_of(form: str, is_attested: Callable[[str], bool]) -> list[Lexeme]:
    """`form` is in lower case. A stress that the form has lost is put wherever it gives an attested lemma."""
    found = []
    for length in range(1, min(LONGEST_ENDING, len(form) - 1) + 1):
        for number, ending in _BY_ENDING.get(form[-length:], []):
            stem = form[:-length]
            if DECLENSIONS[number].stem.search(unstressed(stem)):
                lexemes = [Lexeme(s, number) for s in _stems(stem, ending, DECLENSIONS[number].ending)]
                found += [lexeme for lexeme in lexemes if is_attested(lexeme.lemma)] or lexemes[:2]
    return sorted(set(found), key=lambda lexeme: (lexeme.declension, lexeme.stem))


def _stems(stem: str, ending: str, lemma_ending: str) -> Iterator[str]:
    """The stem as the lemma could stress it."""
    if is_stressed(lemma_ending):
        yield stem
    elif is_stressed(ending) or (ending.startswith("<") and stress_of(stem) == 1):
        # Three back only where the last ι is no syllable of its own.
        for syllable in (2, 1, 3):
            if syllable <= syllables(stem) and (syllable < 3 or unstressed(stem)[-1] == "ι"):
                yield stressed_on(stem, syllable)
    elif not ending.startswith("<") and is_stressed(stem):
        yield stem
