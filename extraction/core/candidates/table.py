"""Everything about a corpus's candidates that doesn't depend on λ or the threshold."""

from dataclasses import dataclass

import numpy as np

from extraction.core.arrays import Floats, Ints, distinct, hash_strings, sum_by
from extraction.core.candidates import dictionary_forms, marks
from extraction.core.candidates.counting import Counted
from extraction.core.candidates.nesting import nesting
from extraction.core.candidates.occurrences import Occurrences
from extraction.core.candidates.tally import NAMING, Tally, single_word_keys
from extraction.core.candidates.vocabulary import WordColumns
from extraction.core.candidates.word_classes import has
from extraction.core.candidates.wordings import (
    attested_forms,
    join_wordings,
    key_strings,
    lemma_strings,
)
from extraction.core.folding import fold
from extraction.core.grammar import Grammar
from extraction.core.keys import key_words
from extraction.core.result import Kind, Pattern

KINDS, PATTERNS = list(Kind), list(Pattern)
FAMILY_LETTERS = 5


@dataclass(frozen=True)
class Lexis:
    """The distinct lemmas that the candidates are made of."""

    lemma: list[str]
    family: Ints  # the same for lemmas that begin alike: φορολογία, φορολογικός
    domain_count: Ints
    reference_count: Ints


@dataclass(frozen=True)
class Table:
    """Columns as in `Candidates`, in no order that matters."""

    key: list[str]
    text: list[str]
    lemmas: list[str]
    forms: list[str]
    alphabetical: Ints  # the rank of the key
    kind: Ints  # indexes KINDS
    pattern: Ints  # indexes PATTERNS
    length: Ints
    domain_count: Ints
    reference_count: Ints
    document_count: Ints
    whole_count: Ints
    standalone_count: Ints
    enclosed_count: Ints
    mean_container_count: Floats
    occurrence_count: Ints
    occurrences: np.ndarray
    word: Ints  # each candidate's content words, `length` of them in a row, as rows of `lexis`
    lexis: Lexis
    domain_total: int
    reference_total: int
    documents: int


def build_table(
    domain: list[Tally],
    counted: Counted,
    found: Occurrences,
    words: WordColumns,
    grammar: Grammar,
    documents: int,
) -> Table:
    wordings, tokens = join_wordings(domain, counted.of_wording)
    best, number = dictionary_forms.best_wordings(wordings, tokens, words, counted)
    genders = dictionary_forms.usual_genders(wordings, tokens, words)
    shown = tokens.select(best)
    named = shown.keep(has(shown.role, NAMING))
    pattern = marks.patterns(
        shown, words, counted.is_name, marks.usually_nouns(wordings, tokens, words), grammar
    )
    is_fragment = pattern == PATTERNS.index(Pattern.FRAGMENT)
    keys = key_strings(shown, words, grammar)
    example, word = distinct(words.lemma_hash[named.word])
    return Table(
        key=keys,
        text=dictionary_forms.dictionary_forms(
            shown, words, number, genders, counted.is_name, is_fragment, grammar
        ),
        lemmas=lemma_strings(shown, words, grammar),
        forms=attested_forms(wordings, tokens, words),
        alphabetical=np.argsort(sorted(range(len(keys)), key=keys.__getitem__)),
        kind=marks.kinds(named, words, counted.is_name),
        pattern=pattern,
        length=named.rows.lengths,
        domain_count=counted.domain_count,
        reference_count=counted.reference_count,
        document_count=found.document_count,
        whole_count=sum_by(wordings.candidate, wordings.whole_count, len(keys)),
        **vars(nesting(domain, counted)),
        occurrence_count=found.count,
        occurrences=found.rows,
        word=word,
        lexis=_lexis(words, named.word[example], counted),
        domain_total=int(counted.totals.domain.sum()),
        reference_total=int(counted.totals.reference.sum()),
        documents=documents,
    )


def _lexis(words: WordColumns, rows: Ints, counted: Counted) -> Lexis:
    lemmas = key_words(words.lemma[rows].tolist())
    _, family = distinct(hash_strings([fold(lemma)[:FAMILY_LETTERS] for lemma in lemmas]))
    return Lexis(lemmas, family, *counted.totals.of(single_word_keys(words.lemma_hash[rows])))
