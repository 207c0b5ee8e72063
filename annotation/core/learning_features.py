"""What the learner sees of a candidate: its words, its statistics and the passages that use it."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import StandardScaler, normalize
from sklearn.utils.extmath import randomized_svd

from extraction.core.keys import head_of

# Gives the run's occurrences at these indexes.
ReadUses = Callable[[NDArray[np.int64]], NDArray[np.void]]

PASSAGE_LENGTH = 2000
USES_A_CANDIDATE = 30
TOPICS = 30
# How freely the model may rest on each kind of evidence.
WEIGHTS = {
    "letters": 2.5,
    "words": 1.0,
    "head": 0.7,
    "first word": 0.7,
    "ending": 1.0,
    "shape": 1.0,
    "statistics": 0.25,
    "statistics by length": 0.2,
    "steps": 0.3,
    "topics": 1.0,
}
# In standard deviations. With them a linear model can learn that a middling value is best.
STEPS = (-0.7, 0, 0.7, 1.5)
GRAM_LENGTHS = (3, 4, 5)


class Columns(NamedTuple):
    """Some columns of a run's `Candidates`, best first."""

    key: Sequence[str]
    text: Sequence[str]
    lemmas: Sequence[str]
    kind: Sequence[str]
    pattern: Sequence[str]
    length: Any
    domain_count: Any
    reference_count: Any
    document_count: Any
    standalone_count: Any
    whole_count: Any
    enclosed_count: Any
    word_keyness: Any
    rf: Any
    llr: Any
    score: Any
    first_occurrence: Any
    occurrence_count: Any


class Features:
    """A matrix with a row for each candidate, kept as two factors: each word is spelled out only once."""

    def __init__(self, columns: Columns, read_uses: ReadUses) -> None:
        lemmas = [each.lower().split(" ") for each in columns.lemmas]
        words, vocabulary = _bags(list(chain.from_iterable(lemmas)), list(map(len, lemmas)))
        self.words = normalize(words)
        self.letters = WEIGHTS["letters"] * _letter_grams(vocabulary)
        heads = list(map(head_of, columns.key))
        shapes = [columns.kind, columns.pattern, np.minimum(columns.length, 4).tolist()]
        blocks = [
            WEIGHTS["words"] * self.words,
            WEIGHTS["head"] * _one_hot(heads),
            WEIGHTS["first word"] * _one_hot([each[0] for each in lemmas]),
            WEIGHTS["ending"] * _one_hot([head[-3:] for head in heads]),
            *(WEIGHTS["shape"] * _one_hot(shape) for shape in shapes),
        ]
        self.marks = sparse.hstack(blocks, format="csr")
        statistics = _statistics(columns)
        # A count says something else of a single word than of a phrase.
        sign = np.where(np.asarray(columns.length) == 1, 1, -1)[:, np.newaxis]
        self.numbers = np.hstack(
            [
                WEIGHTS["statistics"] * statistics,
                WEIGHTS["statistics by length"] * statistics * sign,
                *(np.float32(WEIGHTS["steps"]) * (statistics > step) for step in STEPS),
                WEIGHTS["topics"] * _topics(columns, read_uses),
            ],
            dtype=np.float32,
        )

    def __len__(self) -> int:
        return len(self.numbers)

    def rows(self, rows: NDArray[np.intp]) -> sparse.csr_array:
        parts = [self.words[rows] @ self.letters, self.marks[rows], sparse.csr_array(self.numbers[rows])]
        return sparse.hstack(parts, format="csr")

    def __matmul__(self, weights: NDArray[np.floating]) -> NDArray[np.floating]:
        letters, marks, numbers = np.split(weights, np.cumsum([self.letters.shape[1], self.marks.shape[1]]))
        return self.words @ (self.letters @ letters) + self.marks @ marks + self.numbers @ numbers


def _bags(values: Sequence[Any], sizes: ArrayLike) -> tuple[sparse.csr_array, list[Any]]:
    """A row for each run of `sizes` values and a column for each distinct value, with those values."""
    codes = {value: code for code, value in enumerate(dict.fromkeys(values))}
    columns = np.fromiter(map(codes.__getitem__, values), np.int32, len(values))
    return sparse.csr_array((np.ones(len(values), np.float32), columns, np.r_[0, np.cumsum(sizes)])), list(
        codes
    )


def _one_hot(values: Sequence[Any]) -> sparse.csr_array:
    return _bags(values, np.ones(len(values), int))[0]


def _letter_grams(words: list[str]) -> sparse.csr_array:
    """Each word's runs of letters, by TF-IDF. scikit-learn's own vectoriser takes five times as long."""
    letters = np.frombuffer("".join(f" {word} " for word in words).encode("utf-32-le"), "<u4")
    owner = np.repeat(np.arange(len(words)), [len(word) + 2 for word in words])
    hashes, rows, grams = letters.astype(np.uint64), [], []
    for length in range(2, max(GRAM_LENGTHS) + 1):
        hashes = hashes[:-1] * np.uint64(1_000_003) + letters[length - 1 :]
        if length in GRAM_LENGTHS:
            starts = np.flatnonzero(owner[: len(hashes)] == owner[length - 1 :])
            rows.append(owner[starts])
            grams.append(hashes[starts])
    _, columns = np.unique(np.concatenate(grams), return_inverse=True)
    counts = sparse.csr_array((np.ones(len(columns), np.float32), (np.concatenate(rows), columns)))
    return TfidfTransformer().fit_transform(counts)


def _statistics(columns: Columns) -> NDArray[np.floating]:
    uses = np.asarray(columns.domain_count, float)
    counts = [columns.domain_count, columns.reference_count, columns.document_count, columns.llr]
    parts = [columns.standalone_count, columns.whole_count, columns.enclosed_count]
    measures = [
        *(np.log1p(np.abs(count)) for count in counts),
        *((np.asarray(part) + 0.5) / (uses + 1) for part in parts),
        np.log(np.maximum(columns.rf, 1e-6)),
        np.log(np.maximum(columns.word_keyness, 1e-6)),
        np.log(np.array([len(text) + 1 for text in columns.text]) / np.maximum(columns.length, 1)),
        [not text.islower() for text in columns.text],
        # The paper's method scores by the raw LLR, whose long tail would drown the rest.
        np.arcsinh(columns.score),
        np.log(np.arange(len(uses)) + 50),
    ]
    return StandardScaler().fit_transform(np.column_stack(measures)).astype(np.float32)


def _topics(columns: Columns, read_uses: ReadUses) -> NDArray[np.floating]:
    """Candidates that share passages get similar vectors: a list of references, or a chapter on tax."""
    in_domain = np.minimum(columns.domain_count, columns.occurrence_count).astype(np.int64)
    taken = np.minimum(in_domain, USES_A_CANDIDATE)
    rows = np.repeat(np.arange(len(taken)), taken)
    if not len(rows):
        return np.empty((len(taken), 0))
    step = np.arange(len(rows)) - (np.cumsum(taken) - taken)[rows]
    uses = read_uses(
        np.asarray(columns.first_occurrence, np.int64)[rows] + step * in_domain[rows] // taken[rows]
    )
    places = uses["document"].astype(np.int64) << 32 | uses["start"] // PASSAGE_LENGTH
    passages, passage = np.unique(places, return_inverse=True)
    counts = sparse.csr_array((np.ones(len(rows), np.float32), (rows, passage)), (len(taken), len(passages)))
    vectors, strengths, _ = randomized_svd(normalize(counts.log1p()), TOPICS, n_iter=2, random_state=0)
    return normalize(vectors * strengths)
