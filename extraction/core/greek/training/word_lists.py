"""The published word lists that training draws evidence from."""

import gzip
import json
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

from extraction.core.analysis import Pos
from extraction.core.greek.shapes import GREEK_WORD

HEADWORD_CLASSES = {"noun": Pos.NOUN, "adj": Pos.ADJ, "adv": Pos.ADV, "verb": Pos.VERB}


@dataclass(frozen=True)
class WordLists:
    spellings: frozenset[str]  # a spelling checker's list, which has every inflection
    headwords: dict[Pos, frozenset[str]]  # Wiktionary's
    lemmas: dict[str, str]  # one lemma for each form
    web: dict[str, float]  # forms met on the web, with a logarithm of their frequency from 1 up


def read_word_lists(spelling_list: Path) -> WordLists:
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    index = _spacy_table("el_lemma_index")
    return WordLists(
        frozenset(spelling_list.read_text(encoding="iso8859_7").split()),
        {pos: frozenset(index[name]) for name, pos in HEADWORD_CLASSES.items()},
        dict(DefaultDictionaryFactory().get_dictionary("el").items()),
        {
            form: 21 + log
            for form, log in _spacy_table("el_lexeme_prob").items()
            if GREEK_WORD.fullmatch(form)
        },
    )


def _spacy_table(name: str) -> dict[str, Any]:
    return json.loads(
        gzip.decompress((files("spacy_lookups_data") / "data" / f"{name}.json.gz").read_bytes())
    )
