"""Finds where sentences start."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from extraction.core.greek.tokens import Tokens

# After an abbreviation a capital proves nothing (κ. Παπαδόπουλος), unless the word is one of these.
_OPENERS = """Ο Η Το Οι Τα Τον Την Τη Του Της Των Τους Τις Στο Στον Στη Στην Στα Στους Στις Σε Με Για Από
    Κατά Μετά Αν Εάν Όταν Όπως Όμως Αλλά Και Δεν Θα Να Ένα Ένας Μια Αυτό Αυτή Αυτά Είναι Επίσης Ωστόσο
    Σύμφωνα Παράλληλα"""
OPENERS = frozenset(_OPENERS.split())


class Role(IntEnum):
    OTHER = 0
    STOP = 1
    ABBREVIATION = 2
    CLOSER = 3
    LOWER_CASE = 4
    OPENER = 5


def role_of(spelling: str) -> Role:
    if spelling[0].isalpha():
        if spelling[-1] == ".":
            return Role.ABBREVIATION
        return (
            Role.LOWER_CASE if spelling[0].islower() else Role.OPENER if spelling in OPENERS else Role.OTHER
        )
    if spelling[0] in ".!;?…":
        return Role.STOP
    return Role.CLOSER if spelling in "»”’\"')]" else Role.OTHER


def sentence_starts(tokens: Tokens, roles: NDArray[np.integer]) -> NDArray[np.bool_]:
    """`roles` holds the role of each of `tokens.forms`."""
    role = roles[tokens.form]
    spaced = tokens.start[1:] > tokens.end[:-1]
    # A quotation mark or bracket right after the stop belongs to the sentence that ends.
    ends = role == Role.STOP
    for _ in range(2):
        ends[1:] |= ends[:-1] & (role[1:] == Role.CLOSER) & ~spaced
    may_start = (role[1:] != Role.LOWER_CASE) & (role[1:] != Role.STOP)
    after_abbreviation = (role[:-1] == Role.ABBREVIATION) & (role[1:] == Role.OPENER)
    starts = tokens.starts_line.copy()
    starts[1:] |= (ends[:-1] & may_start & (spaced | (role[1:] == Role.OPENER))) | after_abbreviation
    return starts
