"""What the default method puts right in an analysis before it looks for phrases."""

import numpy as np

from extraction.core.analysis import Analysis, Case
from extraction.core.arrays import Ints, Mask, Rows, following, previous
from extraction.core.candidates.word_classes import CONTENT, Is, WordClasses, has, is_masculine_object
from extraction.core.grammar import Grammar

# A sentence is in another language when it has over this many foreign words for each of the text's own.
FOREIGN_WORDS_TO_ONE = 4
# A heading or a cell may hold a loan and nothing else: credit default swaps.
LONGEST_LOAN = 3


def without_scare_quotes(analysis: Analysis, classes: WordClasses) -> Analysis:
    """Quotes round one common word part no phrase: τα «κόκκινα» δάνεια, ο φορολογικός «παράδεισος»."""
    flags = classes.flags[analysis.word]
    is_quote = has(flags, Is.QUOTE)
    inside = ~analysis.starts_sentence
    quoted = previous(is_quote) & inside & following(is_quote & inside)
    quoted &= has(flags, CONTENT) & ~has(flags, Is.CAPITALISED)
    # In η λέξη «φόρου» the quoted noun is only mentioned.
    is_mention = has(flags, Is.NOUN) & previous(previous(has(flags, Is.NOUN)))
    return _without(analysis, previous(quoted) | following(quoted & ~is_mention))


def without_possessives(analysis: Analysis, classes: WordClasses, grammar: Grammar) -> Analysis:
    """το μετοχικό της κεφάλαιο is a use of μετοχικό κεφάλαιο."""
    words, flags = analysis.words, classes.flags[analysis.word]
    possessives = set(grammar.possessives.split())
    listed = np.array([spelling in possessives for spelling in words.spelling], bool)[analysis.word]
    # A participle takes an object instead: εξαιρουμένων των επιστροφών.
    modifies = has(flags, Is.ADJECTIVE) & ~has(flags, Is.POINTER | Is.PARTICIPLE)
    inside = ~analysis.starts_sentence
    dropped = listed & inside & previous(modifies) & following(has(flags, CONTENT) & inside)
    for column in (words.case == Case.GEN, words.gender, words.number):
        dropped &= previous(column[analysis.word]) == following(column[analysis.word])
    return _without(analysis, dropped)


def attributives(analysis: Analysis, flags: Ints) -> Mask:
    """Nouns, adverbs and loans that do an adjective's job: πιστώτρια τράπεζα, δωρεάν μετοχή."""
    words = analysis.words
    found = has(flags, Is.ATTRIBUTIVE) & following(has(flags, Is.NOUN) & ~analysis.starts_sentence)
    for column in (words.case, words.gender, words.number):
        own = column[analysis.word]
        found &= (own == 0) | (own == following(own))
    return found


def _without(analysis: Analysis, dropped: Mask) -> Analysis:
    if not dropped.any():
        return analysis
    starts_sentence = analysis.starts_sentence | previous(analysis.starts_sentence & dropped)
    kept = ~dropped
    return Analysis(
        analysis.words, analysis.word[kept], analysis.start[kept], analysis.end[kept], starts_sentence[kept]
    )


def in_foreign_sentence(analysis: Analysis, flags: Ints) -> Mask:
    """An English abstract or bibliography in a Greek text, whose every word would pass for a loan."""
    sentences = Rows.of_runs(np.cumsum(analysis.starts_sentence))
    is_foreign = has(flags, Is.FOREIGN)
    foreign, own = sentences.sum(is_foreign & has(flags, CONTENT)), sentences.sum(~is_foreign)
    return sentences.spread(foreign > np.maximum(FOREIGN_WORDS_TO_ONE * own, LONGEST_LOAN))


def mistagged_genitives(analysis: Analysis, flags: Ints) -> Mask:
    """A bare καταναλωτή after a noun depends on it, unless it repeats its case: τον ελεγκτή λογιστή."""
    is_noun = has(flags, Is.NOUN)
    governs = np.isin(analysis.words.case, (Case.NOM, Case.GEN, Case.ACC))
    governs &= ~is_masculine_object(analysis.words)
    follows = previous(is_noun & governs[analysis.word]) & ~analysis.starts_sentence
    return follows & is_noun & has(flags, Is.GENITIVE_LIKE) & ~has(flags, Is.APPOSITIVE | Is.PROPER)
