"""Chooses the forms that the lexicon lists."""

from collections import Counter
from collections.abc import Iterable
from math import exp, log

from extraction.core.analysis import Pos
from extraction.core.folding import fold
from extraction.core.greek.model import LONGEST_NAME
from extraction.core.greek.shapes import GREEK_WORD, is_numeral
from extraction.core.greek.spelling import mend
from extraction.core.greek.stress import is_stressed, syllables
from extraction.core.greek.training.usage import Usage
from extraction.core.greek.training.word_lists import WordLists


def word_forms(lists: WordLists, usage: Usage, treebank_forms: Iterable[str]) -> list[str]:
    """The corpora's words, and those of the web that are spelled right. Related forms come together."""
    treebank = set(treebank_forms)
    met = {
        form
        for form, count in usage.count.items()
        if count > 1 or form in lists.web or form in lists.spellings
    }
    # An ending can't tell these forms' lemmas: προσκόπων, νικητριών.
    shifted = {
        form
        for form, lemma in lists.lemmas.items()
        if form.endswith(("ου", "ων", "ών", "ους")) and lemma in lists.headwords[Pos.NOUN]
    }
    shifted |= {form for form in lists.spellings if "ύτερ" in form or "ύτατ" in form}  # ευρύτατες
    forms = set(filter(_is_well_formed, met | treebank | ((lists.web.keys() | shifted) & lists.spellings)))
    forms |= {form.lower() for form in forms if form.lower() in lists.spellings}
    listed = {fold(form) for form in forms if form in lists.spellings}

    def is_wanted(form: str) -> bool:
        if form in lists.spellings:
            return True
        if not is_stressed(form) and form.lower() not in lists.spellings and fold(form) in listed:
            return False  # Ολα, for Όλα
        # A capital that only ever opens a sentence tells nothing.
        return form.islower() or form.lower() not in forms or usage.inner_count[form] > 0 or form in treebank

    return sorted(filter(is_wanted, forms), key=lambda form: (fold(form), form))


def acronyms(lists: WordLists, usage: Usage, forms: Iterable[str]) -> list[str]:
    """Capitals that stand amid lower case more often than any word of their letters: ΟΤΕ, not ΦΟΡΟΣ."""
    as_word: Counter[str] = Counter()
    for form in forms:
        as_word[fold(form)] += usage.inner_count[form] + 1
    as_acronym: Counter[str] = Counter()
    for form, count in usage.inner_count.items():
        as_acronym[form.replace(".", "")] += count
    return sorted(
        form
        for form, count in as_acronym.items()
        if not is_numeral(form or "α")
        if 1 < len(form) < 10 and form.isupper() and GREEK_WORD.fullmatch(form) and not is_stressed(form)
        if count > as_word[fold(form)] * (1 if len(form) < 5 else 2) and count > 1 + (len(form) > 6) * 3
    )


def log_frequency(lists: WordLists, usage: Usage, form: str) -> float:
    on_the_web = exp(lists.web.get(form, 0) - 7)
    return log(0.2 + usage.inner_count[form] + min(on_the_web, 3))


def _is_well_formed(form: str) -> bool:
    is_one_case = len(form) == 1 or form[1:].islower()
    if not (is_one_case and len(form) <= LONGEST_NAME and GREEK_WORD.fullmatch(form) and mend(form) == form):
        return False
    if form.endswith("σ") or "ς" in form[:-1] or is_numeral(form):
        return False
    # για and μια are one syllable to the ear.
    return (
        is_stressed(form)
        or syllables(form) == 1
        or (form.lower().startswith(ONE_SYLLABLE) and len(form) < 7 and syllables(form) == 2)
    )


ONE_SYLLABLE = ("για", "μια", "πια", "πιο", "ποιο", "ποια", "ποιε", "δυο", "δια", "γιο", "γεια", "βιο")
