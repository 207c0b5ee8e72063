"""Reading and moving the stress mark of a monotonic word."""

import re

STRESSED = "άέήίόύώΐΰΆΈΉΊΌΎΏ"
UNSTRESSED = "αεηιουωϊϋΑΕΗΙΟΥΩ"
MARK = re.compile(f"[{STRESSED}]")
# A digraph is one vowel, and its second letter takes the mark: κεφαλαίου.
VOWEL = re.compile("[αεου][ιί]|[αεο][υύ]|[αεηιουωϊϋάέήίόύώΐΰ]", re.IGNORECASE)
HIATUS = re.compile("(?<=[άέό])[ιυ]")
NEEDLESS_DIAERESIS = re.compile("(?<=[άέόΆΈΌ])[ϊϋ]")
_DIAERESIS = {"ι": "ϊ", "υ": "ϋ"}
_DROP = str.maketrans(STRESSED, UNSTRESSED)
_ADD = dict(zip(UNSTRESSED, STRESSED, strict=True))


def unstressed(word: str) -> str:
    return word.translate(_DROP)


def is_stressed(word: str) -> bool:
    return MARK.search(word) is not None


def syllables(word: str) -> int:
    """Counts written vowels, so δουλειά has three."""
    return len(VOWEL.findall(word))


def stress_of(word: str) -> int:
    """The stressed syllable, counted from the end: 3 for τράπεζα, and 0 for a word with no mark."""
    return next((n for n, vowel in enumerate(VOWEL.findall(word)[::-1], 1) if is_stressed(vowel)), 0)


def stressed_on(word: str, syllable: int) -> str:
    """Move the mark to a syllable counted from the end, or to the first if the word is too short."""
    word = HIATUS.sub(lambda match: _DIAERESIS[match[0]], word)
    ends = [vowel.end() for vowel in VOWEL.finditer(word)][-syllable:]
    if not ends:
        return word
    plain, at = unstressed(word), ends[0] - 1
    return without_needless_diaeresis(plain[:at] + _ADD.get(plain[at], plain[at]) + plain[at + 1 :])


def without_needless_diaeresis(word: str) -> str:
    """The mark already parts the vowels of Μάιος, though Μαΐου needs the dots."""
    return NEEDLESS_DIAERESIS.sub(lambda match: "ι" if match[0] == "ϊ" else "υ", word)
