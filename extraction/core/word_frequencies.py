"""A reference made from wordfreq's word frequencies, for languages that have no built-in profile."""

from dataclasses import replace

import numpy as np
import wordfreq

from extraction.core.arrays import Rows
from extraction.core.candidates.table import Table
from extraction.core.messages import InputError, gettext_noop

REFERENCE_WORDS = 10_000_000
CHARACTERS_PER_WORD = 6
# wordfreq lists no phrases. Words that a text joins meet about this much more often than by chance.
COLLOCATION = 20


def check_language(language: str) -> None:
    if language not in wordfreq.available_languages():
        raise InputError(
            gettext_noop(
                "There are no word frequencies for the language “%(code)s”. Give a reference corpus.",
                code=language,
            )
        )


def with_general_counts(table: Table, language: str, domain_characters: int) -> Table:
    """The counts expected in REFERENCE_WORDS words of general text."""
    spellings: dict[str, set[str]] = {}
    for lemma, forms, length in zip(table.lemmas, table.forms, table.length, strict=True):
        if length == 1:
            spellings.setdefault(lemma.lower(), set()).update(forms.lower().split("|"))

    def frequency(lemma: str) -> float:
        return sum(_frequency(form, language) for form in sorted(spellings.get(lemma, set()) | {lemma}))

    rows = Rows(table.length)
    words = np.array([frequency(lemma) for lemma in table.lexis.lemma])
    phrases = np.multiply.reduceat(words[table.word] * COLLOCATION, rows.first) / COLLOCATION
    scale = REFERENCE_WORDS * CHARACTERS_PER_WORD / domain_characters
    return replace(
        table,
        reference_count=np.rint(phrases * REFERENCE_WORDS).astype(np.int64),
        lexis=replace(table.lexis, reference_count=np.rint(words * REFERENCE_WORDS).astype(np.int64)),
        reference_total=round(table.domain_total * scale),
    )


def _frequency(form: str, language: str) -> float:
    """wordfreq would take a hyphenated word to be nearly as common as its rarest part."""
    parts = [wordfreq.word_frequency(part, language) * COLLOCATION for part in form.split("-")]
    return float(np.prod(parts)) / COLLOCATION
