"""Cuts text into tokens. Python sees each distinct whitespace-free chunk once; NumPy does the rest."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from extraction.core.greek.abbreviations import takes_apostrophe, takes_full_stop
from extraction.core.greek.ragged import ranges, starts_of
from extraction.core.greek.spelling import APOSTROPHES, INVISIBLE, mend

# TOKEN sees stand-ins, so that a word is a run of one class.
# Possessive groups go wrong before Python 3.11.5.
_MARK = "ˆ"
_MARKS = "".join(map(chr, range(0x300, 0x370))) + INVISIBLE
_STAND_INS = {
    "∆": "Δ",
    **dict.fromkeys(filter(str.isalpha, APOSTROPHES), "’"),
    **dict.fromkeys(_MARKS, _MARK),
}
_HAS_STAND_IN = re.compile(f"[{''.join(_STAND_INS)}]")
_LETTER = f"[^\\W\\d_{_MARK}]{_MARK}*+"
_RUN = r"[^\W_]++"
TOKEN = re.compile(
    rf"""
    (?:https?://|www\.)[\w./%?=&#~-]{{0,500}}[\w/]
    | [\w.-]{{1,64}}+@[\w-]{{1,64}}+(?:\.[a-z]{{2,20}})+
    | [A-Za-z]{{3,40}}+\.(?:gr|com|eu|org|net)\b
    | (?:(?:{_LETTER}){{1,4}}\.){{2,12}}(?:{_LETTER}(?!\w))?       # Α.Ε., κ.λπ., Φ.Π.Α
    | {_LETTER}\.(?:{_LETTER}){{1,2}}(?!\w)                          # Α.Ε, κ.λπ
    | {_RUN}(?:_{_RUN})+                                             # 1η_Μαρτίου
    | \d++(?:[.,:/-]\d++)*(?:%|{_RUN})?                              # 1.250,5, 4172/2013, 24%, 19ου
    | ['’]\d\d(?![\w'’])                                             # η δεκαετία του '80
    | [όΌ],τι\b
    | (?P<word>
        (?:[΄´](?=[ΑΕΗΙΟΥΩ]))? {_RUN}
        (?:(?:[-‐‑]|(?<=[A-Za-z])['’&](?=[A-Za-z])) {_RUN})*         # κράτος-μέλος, Moody's, S&P
      )
    | \.{{2,}} | .
    """,
    re.VERBOSE | re.DOTALL,
)
LINE_BREAKS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_IS_SPACE = np.array([chr(code).isspace() for code in range(0x3002)])
_IS_BREAK = np.isin(np.arange(0x3002), [ord(character) for character in LINE_BREAKS])


@dataclass(frozen=True)
class Tokens:
    """Token i is written `forms[form[i]]`, and stands at `start[i]:end[i]`."""

    forms: list[str]
    form: NDArray[np.intp]
    start: NDArray[np.intp]
    end: NDArray[np.intp]
    starts_line: NDArray[np.bool_]


def tokenise(text: str) -> Tokens:
    chunks, chunk = intern(text.split())
    pieces = [(c,) if c.isalpha() and "ʼ" not in c else _split(c) for c in chunks]
    forms, piece_form = intern(chain.from_iterable(pieces))
    sizes = np.fromiter(map(len, pieces), np.intp, len(pieces))
    form = piece_form[ranges(starts_of(sizes)[chunk], sizes[chunk])]
    length = np.fromiter(map(len, forms), np.intp, len(forms))[form]

    # Tokens cover every character but whitespace, so their lengths alone place them.
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    is_space = _IS_SPACE.take(codes, mode="clip")
    start, spaces = np.flatnonzero(~is_space)[starts_of(length)], np.flatnonzero(is_space)
    starts_line = np.zeros(len(form) + 1, np.bool_)
    starts_line[np.searchsorted(start, spaces[_IS_BREAK.take(codes[spaces])])] = True
    starts_line[0] = True
    return Tokens(forms, form, start, start + length, starts_line[:-1])


def intern(items: Iterable[str]) -> tuple[list[str], NDArray[np.intp]]:
    """The distinct items in order of first use, and each item's place among them."""
    places: dict[str, int] = defaultdict(count().__next__)
    place = np.fromiter(map(places.__getitem__, items), np.intp)
    return list(places), place


@lru_cache(maxsize=100_000)
def _split(chunk: str) -> tuple[str, ...]:
    if chunk[-1] in ",)»:" and chunk[:-1].isalpha() and "ʼ" not in chunk:
        return chunk[:-1], chunk[-1]
    tokens, at = [], 0
    plain = _HAS_STAND_IN.sub(lambda match: _STAND_INS[match[0]], chunk)
    while match := TOKEN.match(plain, at):
        end = match.end()
        if match.lastgroup == "word" and _keeps(chunk[at:end], chunk[end : end + 2]):
            end += 1
        tokens.append(chunk[at:end])
        at = end
    return tuple(tokens)


def _keeps(word: str, following: str) -> bool:
    """Whether the next character is part of the word."""
    if following[:1] == "." and following != "..":
        return takes_full_stop(mend(word))
    return bool(following) and following[0] in APOSTROPHES and takes_apostrophe(mend(word))
