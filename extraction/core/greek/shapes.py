"""Classes of tokens that the lexicon knows by their shape, not one by one."""

import re
import unicodedata
from enum import StrEnum

from extraction.core.greek.abbreviations import ELIDED, NUMERAL

GREEK_WORD = re.compile("[Ά-ώ]+")
ORDINAL = re.compile(r"\d+(ος|ου|ο|οι|ων|ους|η|ης|ες|α)")
ROMAN = re.compile("[IΙ]{2,3}|[IΙ]?V|V[IΙ]{1,3}|[IΙ]X|X[IΙVX]+|[ivx]{1,4}")
NOT_NUMERALS = ("η", "θα", "δε", "κ", "κα")


class Shape(StrEnum):
    BOUNDARY = "<boundary>"  # stands between sentences
    NUMBER = "<number>"
    YEAR = "<year>"
    PERCENTAGE = "<percentage>"
    LABEL = "<label>"  # 2012-03-09, 1η_Μαρτίου
    NUMERAL = "<numeral>"  # β΄, IV, 5α
    ORDINAL_LETTER = "<ordinal letter>"  # Β΄
    ACRONYM = "<acronym>"
    ABBREVIATION = "<abbreviation>"
    INITIAL = "<initial>"
    FOREIGN = "<foreign>"
    FOREIGN_NAME = "<foreign name>"
    FOREIGN_CAPITALS = "<foreign capitals>"
    PUNCTUATION = "<punctuation>"
    SYMBOL = "<symbol>"


def shape_of(spelling: str) -> str:
    """The lexicon row of a token that is not a Greek word. Ordinals have one for each ending: 0ου."""
    if "_" in spelling.strip("_"):
        return Shape.LABEL
    if re.fullmatch(r"'\d\d", spelling):
        return Shape.YEAR
    if spelling[0].isdigit():
        return _number_shape(spelling)
    if not any(map(str.isalpha, spelling)):
        is_punctuation = unicodedata.category(spelling[0])[0] in "PC" and spelling not in "%‰§&#@*"
        return Shape.PUNCTUATION if is_punctuation else Shape.SYMBOL
    if is_numeral(spelling):
        return Shape.ORDINAL_LETTER if spelling[-1] == "'" and spelling.isupper() else Shape.NUMERAL
    if len(spelling) == 2 and spelling[1] == "." and spelling.isupper():
        return Shape.INITIAL
    if not GREEK_WORD.search(spelling):
        if spelling.isupper():
            return Shape.FOREIGN_CAPITALS
        return Shape.FOREIGN_NAME if spelling[0].isupper() else Shape.FOREIGN
    if spelling.isupper() or sum(map(str.isupper, spelling)) > 1 + spelling.count("-"):
        return Shape.ACRONYM
    return Shape.ABBREVIATION if "." in spelling else Shape.FOREIGN


def is_numeral(spelling: str) -> bool:
    """The letters that number a list or a chapter: β, γγ., ιβ΄, Δ, IV."""
    if spelling[-1] == "'":
        return spelling[:-1].lower() not in ELIDED
    if ROMAN.fullmatch(spelling):
        return True
    letters = spelling.removesuffix(".") if spelling.islower() else spelling
    is_acronym = len(letters) > 1 and not letters.islower()
    return bool(NUMERAL.fullmatch(letters)) and not is_acronym and letters.lower() not in NOT_NUMERALS


def _number_shape(spelling: str) -> str:
    if ordinal := ORDINAL.fullmatch(spelling.lower().replace("oς", "ος")):
        return "0" + ordinal[1]
    if spelling[-1] == "%":
        return Shape.PERCENTAGE
    if re.fullmatch(r"\d{4}-\d\d-\d\d", spelling):
        return Shape.LABEL
    if re.fullmatch(r"(?:1[5-9]|20)\d\d", spelling):
        return Shape.YEAR
    return Shape.NUMERAL if spelling[-1].isalpha() else Shape.NUMBER
