"""Mends the faults of real text that show in a word's own letters."""

import re
import unicodedata

from extraction.core.greek.stress import MARK, stressed_on, syllables, unstressed, without_needless_diaeresis

INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
APOSTROPHES = "'’ʼ΄´ʹ\u0374᾽᾿′`"
GREEK = re.compile("[Ά-ώ]")
LATIN = re.compile("[A-Za-z]")
CLEAN = re.compile("[Α-Ωα-ρσ-ωϊϋ]*[ΆΈ-Ώά-ίό-ώΐΰ]?[α-ρσ-ω]*ς?[.]?")
POLYTONIC = re.compile("[\u0300\u0313\u0314\u0342\u0345]")
# κράτουςμέλους, κρατώνμελών
LOST_HYPHEN = re.compile("(?<=[ά-ώ]{3}ς)(?=[ά-ώ]{4})|(?<=[α-ω]{3}ών)(?=[α-ω]{3,12}ών$)")
LOOSE_MARK = re.compile("^[΄´]([ΑΕΗΙΟΥΩ])")
# Normalising takes quadratic time on a long pile of accents.
LONGEST_WORD = 200

# PDFs give the micro and increment signs for μ and Δ.
_SIGNS = str.maketrans("µ∆‐‑" + APOSTROPHES, "μΔ--" + "'" * len(APOSTROPHES), INVISIBLE)
_MONOTONIC = str.maketrans("\u0300\u0342", "\u0301\u0301", "\u0304\u0306\u0313\u0314\u0345")
_LATIN_TWINS, _GREEK_TWINS = "ABEZHIKMNOPTYXovuikaxpóÓ", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧονυικαχρόΌ"
_TO_GREEK = str.maketrans(_LATIN_TWINS, _GREEK_TWINS)
_TO_LATIN = str.maketrans(_GREEK_TWINS, _LATIN_TWINS)


def mend(token: str) -> str:
    """Tράπεζα with a Latin T is Τράπεζα, ἀγορὰ is αγορά, and µετοχή with a micro sign is μετοχή."""
    if len(token) > LONGEST_WORD:
        return token
    if CLEAN.fullmatch(token) or (token.isascii() and "`" not in token):
        return token
    word = LOOSE_MARK.sub("\\1\u0301", token).translate(_SIGNS)
    if any(map(str.isalpha, word)):
        word = LOST_HYPHEN.sub("-", without_needless_diaeresis(unicodedata.normalize("NFKC", word)))
    return "-".join(_one_mark(_one_alphabet(_monotonic(part))) for part in word.split("-")) or token


def in_greek_letters(word: str) -> str:
    """Swap each Latin letter that has a Greek twin."""
    return word.translate(_TO_GREEK)


def _monotonic(word: str) -> str:
    letters = unicodedata.normalize("NFD", word)
    if not (POLYTONIC.search(letters) and GREEK.search(letters)):
        return unicodedata.normalize("NFC", word)
    word = unicodedata.normalize("NFC", letters.translate(_MONOTONIC))
    return unstressed(word) if syllables(word) == 1 and word.lower() != "ή" else word


def _one_alphabet(word: str) -> str:
    greek = len(GREEK.findall(word))
    if not greek:
        return word
    as_greek, as_latin = in_greek_letters(word), word.translate(_TO_LATIN)
    can_be_greek, can_be_latin = not LATIN.search(as_greek), not GREEK.search(as_latin)
    # Bank with a Greek Β is Latin, and so is Nokia with a Greek Ν; EΛTA and Tο are Greek.
    mostly_latin = len(LATIN.findall(word)) > 2 * greek and not word.isupper()
    if can_be_latin and (mostly_latin or not can_be_greek):
        return as_latin
    return as_greek if can_be_greek else word


def _one_mark(word: str) -> str:
    """Drop the second mark that a following pronoun brings: το κεφάλαιό της."""
    if word.isalpha() and len(marks := list(MARK.finditer(word))) == 2:
        first = marks[0].end()
        return word[:first] + unstressed(word[first:])
    return word


def with_stressed_initial(word: str) -> str:
    """Ενωση as Ένωση: typists leave the mark off a capital."""
    return stressed_on(word, syllables(word))
