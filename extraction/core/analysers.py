"""Finds an analyser and its language's grammar by name."""

from dataclasses import dataclass
from functools import cache

from extraction.core.analysis import Analyser
from extraction.core.english import ENGLISH
from extraction.core.grammar import Grammar
from extraction.core.greek.analyser import GreekAnalyser
from extraction.core.greek.grammar import GREEK
from extraction.core.messages import InputError, gettext_noop

BUILT_IN = "greek"
SPACY_PREFIX = "spacy:"
GRAMMARS = {"el": GREEK, "en": ENGLISH}


@dataclass(frozen=True)
class Language:
    code: str
    analyser: Analyser
    grammar: Grammar
    # In characters: enough to make the cost of a call small, and few enough to share out evenly.
    batch_size: int


@cache
def load_language(analyser: str) -> Language:
    """Cheap: the analyser loads its model when it is first used."""
    if analyser == BUILT_IN:
        return Language("el", GreekAnalyser(), GREEK, 500_000)
    if not analyser.startswith(SPACY_PREFIX) or analyser == SPACY_PREFIX:
        raise InputError(
            gettext_noop("There is no analyser “%(name)s”. Choose “greek” or “spacy:MODEL”.", name=analyser)
        )
    try:
        from extraction.core.spacy_analyser import SpacyAnalyser
    except ImportError:
        raise InputError(
            gettext_noop("This analyser needs spaCy. Install Termsite with its “spacy” extra.")
        ) from None
    spacy = SpacyAnalyser(analyser.removeprefix(SPACY_PREFIX))
    return Language(spacy.language, spacy, GRAMMARS.get(spacy.language, Grammar()), 100_000)
