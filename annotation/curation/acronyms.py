"""Acronyms that a text defines: φόρος προστιθέμενης αξίας (ΦΠΑ), or ΦΠΑ (φόρος προστιθέμενης αξίας)."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from extraction.core.folding import fold

ACRONYM = r"[Α-ΩA-Z](?:\.?[Α-ΩA-Zα-ω]){1,11}\.?"
BRACKETS = re.compile(r"\(([^()\n]{2,150})\)")
# (ΦΠΑ), (εφεξής «Φ.Π.Α.»)
ONLY_AN_ACRONYM = re.compile(rf"(?:[α-ωά-ώ]+[:,]? ){{0,4}}[«“\"]?({ACRONYM})[»”\"]?")
ENDS_IN_AN_ACRONYM = re.compile(rf"(?<![\w.])({ACRONYM})[»”\"]? ?$")
WORDS_AT_THE_END = re.compile(r"[\w ,«»“”\"-]*")
WORD = re.compile(r"\w+")
LOOK_BACK = 200
# An acronym may leave these out: Νομικό Συμβούλιο του Κράτους (ΝΣΚ).
SMALL_WORDS = {
    *("του", "τησ", "των", "το", "τον", "την", "τη", "τα", "τισ", "τουσ"),
    *("και", "για", "σε", "στο", "στη", "στην", "με", "απο"),
    *("of", "the", "and", "for"),
}


class Definition(NamedTuple):
    acronym: str
    long_form: str
    # As the text has it.
    wording: str

    @property
    def content_words(self) -> int:
        return sum(word not in SMALL_WORDS for word in fold(self.long_form).split())

    def is_like(self, other: "Definition") -> bool:
        """Whether the long forms differ only in their endings."""
        return _beginnings(self.long_form) == _beginnings(other.long_form)


def definitions_in(text: str) -> Iterator[Definition]:
    for brackets in BRACKETS.finditer(text):
        before, inside = text[max(brackets.start() - LOOK_BACK, 0) : brackets.start()], brackets[1]
        if short := ONLY_AN_ACRONYM.fullmatch(inside):
            if long_form := _spelled_out(short[1], before):
                yield Definition(short[1], long_form, f"{long_form} {brackets[0]}")
        elif (short := ENDS_IN_AN_ACRONYM.search(before[-30:])) and _spelled_out(short[1], inside) == inside:
            yield Definition(short[1], inside, f"{short[1]} {brackets[0]}")


def _beginnings(words: str) -> list[str]:
    return [word[:3] for word in fold(words).split() if word not in SMALL_WORDS]


def _spelled_out(acronym: str, text: str) -> str:
    """The last words of `text`, if their beginnings make up the acronym."""
    if sum(map(str.isupper, acronym)) < 2:
        return ""
    letters = fold(acronym).replace(".", "")
    clause = WORDS_AT_THE_END.match(text[::-1])
    text = text[len(text) - (clause.end() if clause else 0) :]
    words = list(WORD.finditer(text))[-2 * len(letters) :]
    folded = [fold(word[0]) for word in words]
    for first in range(len(words) - 1):
        if folded[first] not in SMALL_WORDS and _abbreviates(letters, folded[first:]):
            return text[words[first].start() : words[-1].end()]
    return ""


def _abbreviates(letters: str, words: list[str]) -> bool:
    """Each word gives its initial and perhaps its next letters, as in Γ.Ε.ΜΗ. for Γενικό Εμπορικό Μητρώο."""
    places = {0}
    for word in words:
        taken = {
            place + size for place in places for size in (1, 2, 3) if letters.startswith(word[:size], place)
        }
        places = taken | places if word in SMALL_WORDS else taken
    return len(letters) in places
