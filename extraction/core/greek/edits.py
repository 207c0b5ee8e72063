"""A lemma stored as the change that makes it from a form."""

from typing import NamedTuple

from extraction.core.greek.stress import stress_of, stressed_on, unstressed


class Edit(NamedTuple):
    cut: int
    ending: str
    stress: int = 0  # the syllable that the mark moves to, if it moves

    def apply(self, form: str) -> str:
        word = form[: len(form) - self.cut] + self.ending
        return stressed_on(word, self.stress) if self.stress else word

    def __str__(self) -> str:
        return f"{self.cut} {self.stress} {self.ending}"

    @classmethod
    def parse(cls, text: str) -> "Edit":
        cut, stress, ending = text.split(" ", 2)
        return cls(int(cut), ending, int(stress))

    @classmethod
    def between(cls, form: str, lemma: str) -> "Edit":
        """The shortest, so that it also suits other words: επιτοκίων to επιτόκιο cuts two letters."""
        shared = _shared_start(form, lemma)
        literal = cls(len(form) - shared, lemma[shared:])
        if literal.cut > 1 and (stem := _shared_start(unstressed(form), unstressed(lemma))) > shared:
            moving = cls(len(form) - stem, lemma[stem:], stress_of(lemma))
            if moving.apply(form) == lemma:
                return moving
        return literal


def _shared_start(first: str, second: str) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(first), len(second)))
