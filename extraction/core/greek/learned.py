"""Learned genitives that the lexicon lacks, found by their modern twins: ρευστότητος is ρευστότητας."""

import re

from extraction.core.analysis import Case, Gender, Number, Pos
from extraction.core.greek.lexicon import Lexicon
from extraction.core.greek.stress import unstressed

# The learned ending, the modern one, and the gender of the words that have both.
TWINS = [
    (re.compile(f"{learned}$"), modern, gender)
    for learned, modern, gender in (
        ("(τητ|ακ|[αι]δ|ον|γγ|υγ)ος", r"\1ας", Gender.FEM),  # ρευστότητος, κλίμακος
        ("([αι]κ|[οω]ν|[ηο]ρ|[αο]ντ)ος", r"\1α", Gender.MASC),  # κώδικος, πνεύμονος
        ("του", "τη", Gender.MASC),  # δείκτου, καταναλωτού
        ("ιας", "ιας", Gender.FEM),  # επαρκείας, which only moves its stress
        ("ουσης", "ουσας", Gender.FEM),  # δεσποζούσης
    )
]
ANY_LEARNED = re.compile("(?:ος|του|ιας|ουσης)$")


def modern_row(lexicon: Lexicon, word: str) -> int | None:
    """The row of the modern genitive of a word in lower case, if it has one."""
    if not ANY_LEARNED.search(plain := unstressed(word)):
        return None
    for learned, modern, gender in TWINS:
        if learned.search(plain):
            twins = lexicon.variants(learned.sub(modern, plain))
            rows = [row for name, row in twins.items() if name.islower()]
            if rows := [row for row in rows if _is_genitive(lexicon, row, gender, modern != "ουσας")]:
                return lexicon.commonest(rows)
    return None


def _is_genitive(lexicon: Lexicon, row: int, gender: Gender, as_noun: bool) -> bool:
    tags = [lexicon.model.tags[lexicon.model.tag[reading]].tolist() for reading in lexicon.readings(row)]
    is_noun = tags[0][0] == Pos.NOUN
    return (is_noun or not as_noun) and any(tag[1:4] == [Case.GEN, gender, Number.SING] for tag in tags)
