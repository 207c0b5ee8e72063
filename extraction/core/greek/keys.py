"""Term keys for words that came with a treebank's lemma."""

import re

from extraction.core.analysis import Pos
from extraction.core.greek.entries import look_up, word_of
from extraction.core.greek.lexicon import load_lexicon
from extraction.core.greek.shapes import GREEK_WORD

# περιορισμένος, εξυπηρετούμενος, τρέχων, παρών, καταβληθείς, λήξας
PARTICIPLE = re.compile(".(?:μένος|[όώάέίύ]μενος|ων|ών|είς|[σξψ]ας)$")


def is_participle(adjective: str) -> bool:
    return PARTICIPLE.search(adjective) is not None


def key_of(spelling: str, lemma: str, pos: Pos, lemma_loses_meaning: bool) -> str:
    """Treebanks take ανώτατης to ανώτερος and περιορισμένη to περιορίζω; a key keeps the word itself."""
    if lemma_loses_meaning and GREEK_WORD.fullmatch(spelling):
        if pos == Pos.ADV:
            return spelling.lower()
        lexicon = load_lexicon()
        model, entry = lexicon.model, look_up(lexicon, spelling.lower())
        for reading in lexicon.readings(entry.main):
            its_pos, _, _, _, declines = model.tags[model.tag[reading]]
            if its_pos == Pos.ADJ or declines:
                return word_of(lexicon, entry, entry.main, reading).key
    return lemma.replace(".", "") if len(lemma) > 2 - lemma.isalpha() and lemma.isupper() else lemma.lower()
