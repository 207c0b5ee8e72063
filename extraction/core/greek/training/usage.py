"""How the untagged corpora use each form."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from extraction.core.analysis import Case, Gender, Number
from extraction.core.greek.declensions import SLOTS
from extraction.core.greek.sentences import role_of, sentence_starts
from extraction.core.greek.spelling import mend
from extraction.core.greek.tokens import tokenise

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

_NEIGHBOURS = [
    "του της των",
    " ".join(sorted(ANY_ARTICLE - {"του", "της", "των"})),
    "να θα δεν μην που ότι έχει έχουν είχε",
    "σε με για από προς κατά χωρίς ως κάθε",
    "είναι ήταν πιο πολύ",
    "και ή",
    ", . ) » : ;",
]
NEIGHBOUR_CLASS = {word: place for place, words in enumerate(_NEIGHBOURS) for word in words.split()}
RHYMING, OTHER = len(_NEIGHBOURS), len(_NEIGHBOURS) + 1
NEIGHBOUR_CLASSES = OTHER + 1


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


def count_usage(texts: Iterable[str]) -> Usage:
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
    for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True):
        # Laws repeat their phrases, so repeats of a pair count for less.
        _add_pair(usage, lower[pair // len(lower)], lower[pair % len(lower)], round(count**0.7))
    return usage


def _add_pair(usage: Usage, left: str, right: str, count: int) -> None:
    unlisted = RHYMING if left[-2:] == right[-2:] else OTHER
    for word, neighbour, side in ((right, left, 0), (left, right, NEIGHBOUR_CLASSES)):
        classes = usage.neighbours.setdefault(word, [0] * 2 * NEIGHBOUR_CLASSES)
        classes[side + NEIGHBOUR_CLASS.get(neighbour, unlisted)] += count
    if left in ANY_ARTICLE:
        usage.article_before[right][left] += count
    if right in ANY_ARTICLE:
        usage.article_after[left][right] += count
