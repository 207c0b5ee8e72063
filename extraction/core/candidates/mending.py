"""What the default method puts right in an analysis before it looks for phrases."""

from dataclasses import replace

import numpy as np

from extraction.core.analysis import Analysis, Case
from extraction.core.arrays import Ints, Mask, Rows, following, previous
from extraction.core.candidates.word_classes import CONTENT, Is, WordClasses, has, is_masculine_object

# A sentence is in another language when it has over this many foreign words for each of the text's own.
FOREIGN_WORDS_TO_ONE = 4


def without_scare_quotes(analysis: Analysis, classes: WordClasses) -> Analysis:
    """Quotes round one common word part no phrase: τα «κόκκινα» δάνεια, ο φορολογικός «παράδεισος»."""
    flags = classes.flags[analysis.word]
    is_quote = has(flags, Is.QUOTE)
    inside = ~analysis.starts_sentence
    quoted = previous(is_quote) & inside & following(is_quote & inside)
    quoted &= has(flags, CONTENT) & ~has(flags, Is.CAPITALISED)
    # In η λέξη «φόρου» the quoted noun is only mentioned.
    is_mention = has(flags, Is.NOUN) & previous(previous(has(flags, Is.NOUN)))
    dropped = previous(quoted) | following(quoted & ~is_mention)
    if not dropped.any():
        return analysis
    starts_sentence = analysis.starts_sentence | previous(analysis.starts_sentence & dropped)
    columns = analysis.word, analysis.start, analysis.end, starts_sentence
    word, start, end, starts_sentence = (column[~dropped] for column in columns)
    return replace(analysis, word=word, start=start, end=end, starts_sentence=starts_sentence)


def in_foreign_sentence(analysis: Analysis, flags: Ints) -> Mask:
    """An English abstract or bibliography in a Greek text, whose every word would pass for a loan."""
    sentences = Rows.of_runs(np.cumsum(analysis.starts_sentence))
    is_foreign = has(flags, Is.FOREIGN)
    foreign, own = sentences.sum(is_foreign & has(flags, CONTENT)), sentences.sum(~is_foreign)
    return sentences.spread(foreign > FOREIGN_WORDS_TO_ONE * own)


def mistagged_genitives(analysis: Analysis, flags: Ints) -> Mask:
    """A bare καταναλωτή after a noun depends on it, unless it repeats its case: τον ελεγκτή λογιστή."""
    is_noun = has(flags, Is.NOUN)
    governs = np.isin(analysis.words.case, (Case.NOM, Case.GEN, Case.ACC))
    governs &= ~is_masculine_object(analysis.words)
    follows = previous(is_noun & governs[analysis.word]) & ~analysis.starts_sentence
    return follows & is_noun & has(flags, Is.GENITIVE_LIKE) & ~has(flags, Is.APPOSITIVE | Is.PROPER)
