"""Telling when a PDF's fonts map to the wrong letters, though its pages look right."""

import re

from extraction.core.readers.characters import clean_line

GREEK_WORD = re.compile("[Ά-ώ]{2,}")
# Word's PDFs in Calibri and Cambria swap the sigmas (διατάξεισ, βεβαίωςησ), among other letters.
# A σ before a stop, an apostrophe or a hyphen is an abbreviation or a cut word: δισ., μέσ’, προσ-.
SWAPPED_SIGMA = re.compile(r"\b(?!δισ |τρισ )(?:[Ά-ώ]+[ά-ώ]σ(?=[ ,])|[Ά-ώ]*ς[ά-ώ]+)")
# The same fonts give this unassigned code, shown as a gap, for Σ.
GAP = "\u03a2"
# Others give a space, which shows in the commonest headings.
CUT_HEADING = re.compile(r"(?:ΑΠΟΦΑ|ΑΝΑΚΟΙΝΩ|ΑΞΙΟΛΟΓΗ|ΔΙΕΥΘΥΝ|ΔΙΟΙΚΗ|ΕΚΘΕ|ΚΥΒΕΡΝΗ|ΥΜΒΑ)[^\w-]+(?:Η|ΕΙ|ΕΩ|ΙΖ)")
CAPITALS = re.compile(r"\b[Α-Ω]{4,}\b")
# Greek read as Western (Åëëçíéêü), and glyphs that map to no letter at all.
GARBLED = re.compile("[\xc0-\u02ff\ue000-\uf8ff\ufffd]")
WRONG_SHARE = 0.01
GARBLED_SHARE = 0.25
# One capital in twelve is Σ, so this many without one is no accident.
CAPITALS_WITHOUT_SIGMA = 150
EXAMPLES = 3


def wrong_words(text: str) -> list[str]:
    """A few words that show the fault, or none when the text is sound."""
    words = text.split()
    swapped = SWAPPED_SIGMA.findall(text)
    if len(swapped) >= max(2, WRONG_SHARE * len(GREEK_WORD.findall(text))):
        return examples(swapped)
    if text.count(GAP) > 0.25 * text.count("Σ"):
        return examples([word.replace(GAP, "□") for word in words if GAP in word])
    if len(GARBLED.findall(text)) > GARBLED_SHARE * len(text):
        return examples([word for word in words if GARBLED.search(word)])
    capitals = list(dict.fromkeys(CAPITALS.findall(text)))
    if any("Σ" in word for word in capitals) or "∑" in text:
        return []
    is_telling = sum(map(len, capitals)) >= CAPITALS_WITHOUT_SIGMA
    return examples(CUT_HEADING.findall(text) or (capitals if is_telling else []))


def examples(words: list[str]) -> list[str]:
    return [clean_line(word[:30]) for word in list(dict.fromkeys(words))[:EXAMPLES]]
