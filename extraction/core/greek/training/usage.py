"""How the untagged corpora use each form."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from extraction.core.analysis import Case, Gender, Number, Pos
from extraction.core.greek.declensions import SLOTS
from extraction.core.greek.sentences import role_of, sentence_starts
from extraction.core.greek.spelling import mend
from extraction.core.greek.tokens import tokenise
from extraction.core.greek.training.verbs import is_verb_lemma
from extraction.core.greek.training.word_lists import WordLists

_ARTICLE_ROWS = {
    Gender.MASC: "ο του/ενός τον/στον/έναν οι των τους/στους",
    Gender.FEM: "η/μια/μία της/μιας την/τη/στην/στη/μια/μία οι των τις/στις",
    Gender.NEUT: "το/ένα του/ενός το/στο/ένα τα των τα/στα",
}
ARTICLES: dict[tuple[Case, Gender, Number], list[str]] = {
    (case, gender, number): forms.split("/")
    for gender, row in _ARTICLE_ROWS.items()
    for (case, number), forms in zip(SLOTS, row.split(), strict=False)
}
ANY_ARTICLE = frozenset(form for forms in ARTICLES.values() for form in forms)


class Neighbour(IntEnum):
    GENITIVE_ARTICLE = 0
    ARTICLE = 1
    PARTICLE = 2
    PREPOSITION = 3
    DEGREE = 4
    CONJUNCTION = 5
    PUNCTUATION = 6
    VERB = 7
    GENITIVE = 8
    NOMINAL = 9  # a noun or adjective in another case
    OTHER = 10


NEIGHBOUR_CLASSES = len(Neighbour)
_SMALL_WORDS = {
    Neighbour.ARTICLE: " ".join(ANY_ARTICLE),
    Neighbour.GENITIVE_ARTICLE: "του της των",
    Neighbour.PARTICLE: "να θα δεν μην που ότι έχει έχουν είχε",
    Neighbour.PREPOSITION: "σε με για από προς κατά χωρίς ως κάθε",
    Neighbour.DEGREE: "είναι ήταν πιο πολύ",
    Neighbour.CONJUNCTION: "και ή",
    Neighbour.PUNCTUATION: ", . ) » : ;",
}
SMALL_WORDS = {word: neighbour for neighbour, words in _SMALL_WORDS.items() for word in words.split()}
GENITIVE_END = re.compile("(?:[ηήαά]ς|ο[υύ]|[ωώ]ν|ατος|ντος|εως)$")


def _counters() -> defaultdict[str, Counter[str]]:
    return defaultdict(Counter)


@dataclass
class Usage:
    count: Counter[str] = field(default_factory=Counter)  # by spelling
    # Without the capitals that a sentence's start or a heading explains.
    inner_count: Counter[str] = field(default_factory=Counter)
    # The rest is by lower-case form.
    neighbours: dict[str, list[int]] = field(default_factory=dict)  # by class, before it and then after
    article_before: dict[str, Counter[str]] = field(default_factory=_counters)
    article_after: dict[str, Counter[str]] = field(default_factory=_counters)

    def add_pair(self, left: str, right: str, left_class: int, right_class: int, count: int) -> None:
        for word, place in ((right, left_class), (left, NEIGHBOUR_CLASSES + right_class)):
            self.neighbours.setdefault(word, [0] * 2 * NEIGHBOUR_CLASSES)[place] += count
        if left in ANY_ARTICLE:
            self.article_before[right][left] += count
        if right in ANY_ARTICLE:
            self.article_after[left][right] += count


def count_usage(texts: Iterable[str], lists: WordLists) -> Usage:
    tokens = tokenise("\n".join(texts))
    spellings = [mend(form) for form in tokens.forms]
    starts = sentence_starts(tokens, np.array([role_of(spelling) for spelling in spellings]))
    is_lower = np.array([spelling.islower() for spelling in spellings])[tokens.form]
    is_upper = np.array([spelling.isupper() for spelling in spellings])[tokens.form]
    is_word = np.array([spelling[0].isalpha() for spelling in spellings])[tokens.form]
    beside_lower = np.roll(is_lower, 1) | (np.roll(is_lower, -1) & ~np.roll(starts, -1))
    is_inner = is_lower | (~starts & np.where(is_upper, beside_lower, np.roll(is_word, 1)))

    usage = Usage()
    for counter, forms in ((usage.count, tokens.form), (usage.inner_count, tokens.form[is_inner])):
        for spelling, count in zip(spellings, np.bincount(forms).tolist(), strict=False):
            counter[spelling] += count
    pairs, counts = np.unique(
        (tokens.form[:-1] * len(spellings) + tokens.form[1:])[~starts[1:]], return_counts=True
    )
    lower = [spelling.lower() for spelling in spellings]
    classes = [_class_of(word, lists) for word in lower]
    for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True):
        left, right = divmod(pair, len(lower))
        # Laws repeat their phrases, so repeats of a pair count for less.
        usage.add_pair(lower[left], lower[right], classes[left], classes[right], round(count**0.7))
    return usage


def _class_of(word: str, lists: WordLists) -> Neighbour:
    if word in SMALL_WORDS:
        return SMALL_WORDS[word]
    lemma = lists.lemmas.get(word, word)
    if is_verb_lemma(lemma) and not word.endswith("σεις"):
        return Neighbour.VERB
    if GENITIVE_END.search(word) and lemma != word:
        return Neighbour.GENITIVE
    is_nominal = (
        lemma in lists.headwords[Pos.NOUN] or lemma in lists.headwords[Pos.ADJ] or word.endswith("σεις")
    )
    return Neighbour.NOMINAL if is_nominal and len(word) > 3 else Neighbour.OTHER
