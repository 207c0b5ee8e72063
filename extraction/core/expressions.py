"""The keys of expressions that people type, or that an earlier run attested."""

import unicodedata
from statistics import mode

import numpy as np

from extraction.core.analysers import BUILT_IN, Language, load_language
from extraction.core.arrays import Rows, changes
from extraction.core.candidates.tally import LENGTH_LIMIT, tally
from extraction.core.candidates.vocabulary import Vocabulary
from extraction.core.candidates.word_classes import Is, classify, has
from extraction.core.candidates.wordings import Tokens, key_strings
from extraction.core.keys import BEFORE_GROUP, MAX_KEY_LENGTH, head_of, key_words
from extraction.core.result import Method


def keys_of(expressions: list[str], analyser: str = BUILT_IN) -> list[str]:
    """The key that a run gives each expression, in whatever inflection, or "" if it has no word.

    An expression that no run would propose, such as a verb, gets a key made of its lemmas in order.
    """
    language = load_language(analyser)
    lines = [" ".join(unicodedata.normalize("NFC", expression).split()) for expression in expressions]
    plain, proposed = _keys(lines, language)

    # With no sentence around it, ταμειακά διαθέσιμα passes for two adverbs and ενεργητικό for an adjective.
    # An article shows what it is.
    doubted = [
        number
        for number, (line, key) in enumerate(zip(lines, proposed, strict=True))
        if not head_of(key) or (line.isalpha() and key != line.lower())
    ]
    articles = language.grammar.nominative_articles.split()
    if doubted and articles:
        _, retried = _keys([f"{article} {lines[n]}" for n in doubted for article in articles], language)
        for number, keys in zip(doubted, retried.reshape(-1, len(articles)).tolist(), strict=True):
            if lines[number].lower() in keys:
                proposed[number] = lines[number].lower()
            elif not head_of(proposed[number]):
                proposed[number] = mode([*filter(head_of, keys)] or [proposed[number]])
    return np.where(proposed == "", plain, proposed).tolist()


def _keys(lines: list[str], language: Language) -> tuple[np.ndarray, np.ndarray]:
    """Each line's lemmas in order, and its key if the whole line is a candidate."""
    starts = Rows(np.array([len(line) + 1 for line in lines], np.int64)).first
    analysis = language.analyser.analyse("\n".join(lines))
    flags = classify(analysis.words, language.grammar).flags[analysis.word]
    has_letter = np.array([any(map(str.isalnum, word)) for word in analysis.words.spelling], bool)
    tokens = np.flatnonzero(has_letter[analysis.word] & ~has(flags, Is.ARTICLE))
    line = np.searchsorted(starts, analysis.start[tokens], "right") - 1
    rows, worded = Rows.of_runs(line), line[changes(line)]

    plain, keys = np.full((2, len(lines)), "", object)
    lemmas = np.array(key_words(analysis.words.key), object)[analysis.word[tokens]]
    plain[worded] = [key[:MAX_KEY_LENGTH] for key in rows.join(lemmas, BEFORE_GROUP)]

    start, end = analysis.start[tokens[rows.first]].astype(np.int64), analysis.end[tokens[rows.last]]
    places = start * LENGTH_LIMIT + np.minimum(end - start, LENGTH_LIMIT - 1)
    for method in (Method.PAPER, Method.DEFAULT):
        batch = tally(analysis, language.grammar, method, starts, starts)
        vocabulary, found = Vocabulary(), batch.tally
        word = vocabulary.add(batch.words, batch.classes)[found.word]
        whole = np.isin(found.uses.place, places)
        wordings = Tokens(Rows(found.wordings.tokens), word, found.role).select(found.uses.wording[whole])
        its_line = worded[np.searchsorted(places, found.uses.place[whole])]
        keys[its_line] = key_strings(wordings, vocabulary.columns(), language.grammar)
    return plain, keys
