"""Leads each written form to the lexicon rows that could be it, and a chosen reading to its lemma."""

import re
from typing import NamedTuple

from extraction.core.analysis import Pos
from extraction.core.greek.abbreviations import IN_HEADINGS
from extraction.core.greek.learned import modern_row
from extraction.core.greek.lexicon import ENDING, Lexicon
from extraction.core.greek.model import LONGEST_NAME
from extraction.core.greek.sentences import role_of
from extraction.core.greek.shapes import GREEK_WORD, Shape, is_numeral, shape_of
from extraction.core.greek.spelling import LATIN, in_greek_letters, mend, with_stressed_initial
from extraction.core.greek.stress import is_stressed, stress_of, stressed_on, syllables

COMPOUND = re.compile("[Ά-ώ]{2,}(?:-[Ά-ώ]{2,}){1,3}|[0-9]+-?[Ά-ώ]{4,}")
# Typed wholly in Latin letters, as happens after a Latin word.
SHORT_WORDS = frozenset(
    ["Η", "Ο", "ο", "Το", "ΤΟ", "Τα", "ΤΑ", "Οι", "ΟΙ", "ΤΗ", "ΤΗΝ", "ΤΟΝ", "ΤΟΥ", "ΚΑΙ", "ΜΕ", "ΝΑ"]
)
# An unknown word in capitals is an acronym unless it is long and ends as Greek words do.
WORDLIKE = re.compile("[Α-ΩΪΫ]{6,}[ΑΕΗΙΟΥΩΝΣ]")
SHORTEST_HEAD = 6


class Entry(NamedTuple):
    """A form has the readings of rows `first` to `last`, and looks to its neighbours like `main`."""

    main: int
    first: int
    last: int
    role: int
    spelling: str
    is_unmarked: bool = False  # the reading's row supplies the accents
    is_learned: bool = False  # the row is that of its modern twin


class Word(NamedTuple):
    spelling: str
    lemma: str
    key: str


def look_up(lexicon: Lexicon, form: str) -> Entry:
    spelling = mend(form)
    if LATIN.match(spelling):
        spelling = _greek_in_disguise(lexicon, spelling)
    if spelling[-1] == "." and spelling[:-1] in IN_HEADINGS:
        spelling = spelling.casefold()
    variants = lexicon.variants(spelling)
    row = variants.get(spelling)
    if row is None and GREEK_WORD.fullmatch(spelling) and not is_numeral(spelling):
        return _greek_word(lexicon, spelling, variants)
    if row is None and COMPOUND.fullmatch(spelling):
        return _compound(lexicon, spelling)
    if row is None and (not spelling.isupper() or spelling[-1] == "'"):
        row = variants.get(spelling.lower())
    return _by_shape(lexicon, spelling, form) if row is None else _entry(row, spelling)


def _by_shape(lexicon: Lexicon, spelling: str, form: str) -> Entry:
    shape = shape_of(spelling)
    # The mark of Β΄ is no apostrophe.
    return _entry(
        _shape_row(lexicon, shape), spelling[:-1] + form[-1] if shape == Shape.ORDINAL_LETTER else spelling
    )


def may_be_acronym(entry: Entry) -> bool:
    return 1 < len(entry.spelling) <= 4 and entry.spelling.isupper() and not is_stressed(entry.spelling)


def as_acronym(lexicon: Lexicon, spelling: str) -> Entry:
    return _entry(_shape_row(lexicon, Shape.ACRONYM), spelling)


def word_of(lexicon: Lexicon, entry: Entry, row: int, reading: int) -> Word:
    """The spelling, lemma and key of a form, given which reading of which row it is."""
    model, spelling = lexicon.model, entry.spelling
    if entry.is_unmarked:
        spelling = _in_case_of(spelling, lexicon.name(row))
    if not spelling.islower() and _is_acronym(lexicon.name(row)):
        return Word(spelling, spelling, spelling.replace(".", ""))
    if "-" in spelling and spelling[0].isalpha() and COMPOUND.fullmatch(spelling):
        key = "-".join(_part_key(lexicon, part, reading) for part in spelling.split("-"))
        return Word(spelling, key, key)
    lower = lexicon.name(row) if entry.is_learned else spelling.lower()
    key_edit, lemma_edit = model.key_edit.item(reading), model.lemma_edit.item(reading)
    key = lexicon.edit(key_edit).apply(lower)
    lemma = key if lemma_edit == key_edit else lexicon.edit(lemma_edit).apply(lower)
    if spelling[0].isupper():
        pos = model.tags.item(model.tag.item(reading), 0)
        if pos == Pos.X:
            lemma = entry.spelling
        elif pos == Pos.PROPN:
            lemma = spelling if lemma == lower else lemma.capitalize()
    return Word(spelling, lemma, key)


def _entry(row: int, spelling: str) -> Entry:
    return Entry(row, row, row, role_of(spelling), spelling)


def _is_acronym(name: str) -> bool:
    return name in (Shape.ACRONYM, Shape.FOREIGN_CAPITALS) or (
        len(name) > 1 and name.isupper() and name.isalpha()
    )


def _shape_row(lexicon: Lexicon, shape: str) -> int:
    return lexicon.variants(shape)[shape]


def _greek_in_disguise(lexicon: Lexicon, spelling: str) -> str:
    """H, OTE, A.E. and TAMEIO in Latin letters are Greek; BP and spread are not."""
    greek = in_greek_letters(spelling)
    if LATIN.search(greek) or not (greek.isupper() or greek in SHORT_WORDS):
        return spelling
    letters = greek.replace(".", "")
    variants = lexicon.variants(letters)
    return (
        greek if greek in SHORT_WORDS or letters in variants or (len(letters) > 4 and variants) else spelling
    )


def _greek_word(lexicon: Lexicon, spelling: str, variants: dict[str, int]) -> Entry:
    """A word that the lexicon lacks in just this spelling."""
    lower = spelling.lower()
    words = {name: row for name, row in variants.items() if len(name) == 1 or not name.isupper()}
    if spelling.isupper() and (not is_stressed(spelling) or {name.lower() for name in words} == {lower}):
        if words:
            return _unmarked(lexicon, spelling, words)
        return _learned(lexicon, spelling) or _unknown_capitals(lexicon, spelling)
    if shape_of(spelling) == Shape.ACRONYM and not words and not is_stressed(spelling):
        return as_acronym(lexicon, spelling)  # ΓεΣΥ
    for name in (lower, lower.capitalize()):
        if name in words:
            return _entry(words[name], spelling)
    if not is_stressed(spelling) and spelling[0] in "ΑΕΗΙΟΥΩ":
        mended = with_stressed_initial(spelling)
        if mended in words or mended.lower() in words or (not words and 1 < syllables(spelling) <= 3):
            return look_up(lexicon, mended)
    if words and (not is_stressed(spelling) or syllables(spelling) == 1 or lower[-1] == "σ"):
        return _unmarked(lexicon, spelling, words)
    return _learned(lexicon, spelling) or _by_head(lexicon, spelling) or _by_ending(lexicon, spelling)


def _learned(lexicon: Lexicon, spelling: str) -> Entry | None:
    if (row := modern_row(lexicon, spelling.lower())) is None:
        return None
    if not is_stressed(spelling):
        spelling = _in_case_of(spelling, stressed_on(spelling.lower(), stress_of(lexicon.name(row))))
    return _entry(row, spelling)._replace(is_learned=True)


def _by_ending(lexicon: Lexicon, spelling: str) -> Entry:
    lower = spelling.lower()
    if not is_stressed(spelling) and syllables(spelling) > 2:
        spelling = _in_case_of(spelling, lexicon.with_likely_stress(lower))
    row = lexicon.by_ending(lower if spelling.isupper() else spelling) if is_stressed(spelling) else None
    if row is None:
        row = _shape_row(lexicon, Shape.FOREIGN_NAME if spelling[0].isupper() else Shape.FOREIGN)
    return _entry(row, spelling)


def _by_head(lexicon: Lexicon, spelling: str) -> Entry | None:
    """A new compound declines as its last part does, which tells that νανοδανείου is of νανοδάνειο."""
    lower, is_marked = spelling.lower(), is_stressed(spelling)
    # Short endings of names are words by chance.
    shortest = SHORTEST_HEAD + 2 * (spelling[0].isupper() and not spelling.isupper())
    for length in range(min(LONGEST_NAME, len(lower) - 2), shortest - 1, -1):
        if lexicon.variants(ENDING + lower[-length:]):
            break  # An ending that many words share is the better guide.
        heads = {
            name: row
            for name, row in lexicon.variants(lower[-length:]).items()
            if name.islower() and (lower.endswith(name) or not is_marked) and is_stressed(name)
        }
        if heads and _can_head(lexicon, row := lexicon.commonest(list(heads.values()))):
            return _entry(
                row, spelling if is_marked else _in_case_of(spelling, lower[:-length] + lexicon.name(row))
            )
    return None


def _can_head(lexicon: Lexicon, row: int) -> bool:
    """Not πόλη, which loses its stress in ακρόπολη, nor πολιτική, whose compounds are adjectives."""
    key = lexicon.edit(lexicon.model.key_edit.item(lexicon.readings(row)[0])).apply(lexicon.name(row))
    return _best_pos(lexicon, row) == Pos.NOUN and syllables(key) > 2 and not key.endswith(("ικό", "ική"))


def _unmarked(lexicon: Lexicon, spelling: str, words: dict[str, int]) -> Entry:
    """ΝΟΜΟΣ may be νόμος or νομός, so the sentence chooses among the readings of both."""
    rows = list(words.values())
    return Entry(lexicon.commonest(rows), rows[0], rows[-1], role_of(spelling), spelling, is_unmarked=True)


def _unknown_capitals(lexicon: Lexicon, spelling: str) -> Entry:
    if WORDLIKE.fullmatch(spelling) and syllables(spelling) > 2:
        if compound := _by_head(lexicon, spelling):
            return compound
        word = lexicon.with_likely_stress(spelling.lower())
        if (row := lexicon.by_ending(word)) is not None:
            return _entry(row, _in_case_of(spelling, word))
    return as_acronym(lexicon, spelling)


def _in_case_of(model: str, word: str) -> str:
    """Capitals keep their stress mark (ΤΡΆΠΕΖΑΣ), so that `lower()` gives the ordinary spelling."""
    if model.isupper():
        return "".join(letter if letter in "ΐΰ" else letter.upper() for letter in word)
    return word.capitalize() if model[0].isupper() else word.lower()


def _best_pos(lexicon: Lexicon, row: int) -> int:
    return lexicon.model.tags.item(lexicon.model.tag.item(lexicon.readings(row)[0]), 0)


def _compound(lexicon: Lexicon, spelling: str) -> Entry:
    """κράτος-μέλος is tagged as its first noun is; κοινωνικο-οικονομικός and 12μηνο as their ends are."""
    if spelling[0].isdigit():
        row = lexicon.by_ending(spelling.lower()) if is_stressed(spelling) or spelling.islower() else None
        return _entry(_shape_row(lexicon, Shape.NUMERAL) if row is None else row, spelling)
    parts = [look_up(lexicon, part) for part in spelling.split("-")]
    first = parts[0]
    is_noun = _best_pos(lexicon, first.main) == Pos.NOUN and (
        spelling.isupper() or is_stressed(spelling.partition("-")[0])
    )
    if spelling.isupper():
        spelling = "-".join(
            _in_case_of(part.spelling, lexicon.name(part.main)) if part.is_unmarked else part.spelling
            for part in parts
        )
    return _entry((first if is_noun else parts[-1]).main, spelling)


def _part_key(lexicon: Lexicon, part: str, reading: int) -> str:
    """Each part that agrees with the whole in case and number goes to its own lemma."""
    model, entry = lexicon.model, look_up(lexicon, part)
    _, case, _, number, _ = model.tags[model.tag[reading]]
    own = lexicon.readings(entry.main)
    agreeing = [r for r in own if tuple(model.tags[model.tag[r], [1, 3]]) == (case, number)]
    if agreeing and (is_stressed(part) or part.isupper()):
        return word_of(lexicon, entry, entry.main, reading if reading in own else agreeing[0]).key
    return part.lower()
