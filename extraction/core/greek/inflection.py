"""Builds nominatives for dictionary forms."""

import re
from functools import cache, lru_cache

from extraction.core.analysis import Case, Gender, Number, Pos
from extraction.core.greek.declensions import DECLENSIONS, attach
from extraction.core.greek.lexicon import load_lexicon
from extraction.core.greek.stress import unstressed


@lru_cache(maxsize=100_000)
def nominative(key: str, pos: Pos, gender: Gender, number: Number) -> str:
    """δημόσιος gives δημόσια in the feminine, and κεφάλαιο κεφάλαια in the plural.

    A word that doesn't decline (ευρώ, ΦΠΑ) comes back as it is.
    """
    is_adjective, is_plural = pos not in (Pos.NOUN, Pos.PROPN), number == Number.PLUR
    if not is_plural and (not is_adjective or gender in (Gender.MASC, Gender.NONE)):
        return key
    if "-" in key:
        parts = key.split("-")
        if is_adjective:
            return "-".join([*parts[:-1], nominative(parts[-1], pos, gender, number)])
        return "-".join(nominative(part, pos, Gender.NONE, number) for part in parts)
    if not is_adjective and gender == Gender.NEUT and re.search("(?<!μ)(?<!γάλ)[αά]$", key):
        return key  # τα οικονομικά has no singular
    number = Number.PLUR if is_plural else Number.SING
    forms = _proposals(key, is_adjective, gender, number) or _proposals(
        key, is_adjective, Gender.NONE, number
    )
    # The key wins only on better evidence, and the first proposal among equals.
    return max(dict.fromkeys([*forms, key]), key=lambda form: _evidence(form, key, gender, number))


def _proposals(key: str, is_adjective: bool, gender: Gender, number: Number) -> list[str]:
    forms = []
    for ending, stem_end, nominative_ending in _nominative_endings(is_adjective, gender, number):
        if key.endswith(ending) and stem_end.search(unstressed(stem := key.removesuffix(ending))):
            forms.append(attach(stem, nominative_ending))
    return forms


@cache
def _nominative_endings(
    is_adjective: bool, gender: Gender, number: Number
) -> list[tuple[str, re.Pattern[str], str]]:
    return [
        (declension.ending, declension.stem, cell.endings[0])
        for declension in DECLENSIONS
        if declension.is_adjective == is_adjective
        for cell in declension.cells
        if (cell.case, cell.number) == (Case.NOM, number) and gender in (cell.gender, Gender.NONE)
    ]


def _evidence(form: str, key: str, gender: Gender, number: Number) -> tuple[bool, int]:
    """Whether the lexicon reads `form` as this nominative of `key`, and how common the form is."""
    lexicon = load_lexicon()
    model, row = lexicon.model, lexicon.variants(form).get(form)
    if row is None:
        return False, 0
    for reading in lexicon.readings(row):
        _, case, its_gender, its_number, _ = model.tags[model.tag.item(reading)].tolist()
        fits = (case, its_number) == (Case.NOM, number) and gender in (its_gender, Gender.NONE)
        if fits and lexicon.edit(model.key_edit.item(reading)).apply(form) == key:
            return True, model.frequency.item(row)
    return False, 0
