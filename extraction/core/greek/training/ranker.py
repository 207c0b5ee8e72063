"""Gives each of a form's proposals its probability, out of context."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from extraction.core.analysis import Pos
from extraction.core.folding import fold
from extraction.core.greek.shapes import GREEK_WORD
from extraction.core.greek.training.evidence import FAVOURABLE_FEATURES, Evidence, Proposal
from extraction.core.greek.training.tags import FUNCTION_WORDS, Gold, Sentence, Tag

SEED = 0
FOLDS = 4
BATCH = 20_000
LEAST_PROBABILITY = 0.005


class Reading(NamedTuple):
    tag: Tag
    key: str
    probability: float  # of the word, which all its tags for this form share


class Ranker:
    """A form is judged by trees that never saw its family, so treebank words look no surer than others."""

    def __init__(self, evidence: Evidence, sentences: Iterable[Sentence]) -> None:
        self.evidence = evidence
        uses: dict[str, Counter[Gold]] = defaultdict(Counter)
        for gold in (gold for sentence in sentences for gold in sentence):
            if GREEK_WORD.fullmatch(gold.spelling) and gold.spelling[1:].islower():
                uses[gold.spelling][gold] += 1
        examples = [example for form in sorted(uses) for example in self._examples(form, uses[form])]
        features, is_right, weight, folds = (np.array(column) for column in zip(*examples, strict=True))
        self.models = [
            HistGradientBoostingClassifier(
                learning_rate=0.1,
                max_iter=160,
                max_leaf_nodes=24,
                max_features=0.3,
                max_bins=63,
                l2_regularization=3,
                monotonic_cst=(np.arange(features.shape[1]) < FAVOURABLE_FEATURES).astype(int),
                early_stopping=False,
                random_state=SEED,
            ).fit(features[folds != part], is_right[folds != part], weight[folds != part])
            for part in range(FOLDS)
        ]

    def readings(self, forms: Iterable[str]) -> Iterator[tuple[str, list[Reading]]]:
        remaining = iter(forms)
        while batch := {form: self.evidence.proposals(form) for form in islice(remaining, BATCH)}:
            features = np.array([proposal.features for proposals in batch.values() for proposal in proposals])
            folds = np.repeat([_fold_of(form) for form in batch], [len(p) for p in batch.values()])
            scores = np.zeros(len(features))
            for part in np.unique(folds):
                scores[folds == part] = self.models[part].predict_proba(features[folds == part])[:, 1]
            score = iter(scores.tolist())
            for form, proposals in batch.items():
                yield form, _readings(proposals, list(islice(score, len(proposals))))

    def _examples(
        self, form: str, uses: Counter[Gold]
    ) -> Iterator[tuple[tuple[float, ...], bool, float, int]]:
        if any(gold.tag.pos in FUNCTION_WORDS for gold in uses):
            return
        proposals = self.evidence.proposals(form)
        right: Counter[int] = Counter()
        total = 0
        for gold, count in uses.items():
            if places := _matching(proposals, gold):
                total += count
                right.update(dict.fromkeys(places, count))
        for place, proposal in enumerate(proposals):
            for is_right, count in ((True, right[place]), (False, total - right[place])):
                if count:
                    yield proposal.features, is_right, count / total**0.8, _fold_of(form)


def _matching(proposals: list[Proposal], gold: Gold) -> list[int]:
    """A treebank may give another lemma (μεγαλύτερος is μεγάλος), and then the tag must do."""
    fitting = [
        place
        for place, proposal in enumerate(proposals)
        if any(
            tag.matches(gold.tag) or (tag.pos == gold.tag.pos == Pos.NOUN and tag[2:4] == gold.tag[2:4])
            for tag in proposal.tags
        )
    ]
    return [place for place in fitting if proposals[place].key == gold.lemma] or (
        fitting if len(fitting) == 1 else []
    )


def _readings(proposals: list[Proposal], scores: list[float]) -> list[Reading]:
    """Each tag once, with its likeliest lemma."""
    # What an implausible word loses goes to the other nouns and adjectives, not to verbs and adverbs.
    declined = [(s, p.plausibility) for s, p in zip(scores, proposals, strict=True) if p.tags[0].case]
    gain = sum(s for s, _ in declined) / sum(s * weight for s, weight in declined) if declined else 1
    scores = [
        s * p.plausibility * gain if p.tags[0].case else s for s, p in zip(scores, proposals, strict=True)
    ]
    total = sum(scores)
    best: dict[Tag, Reading] = {}
    for score, proposal in sorted(zip(scores, proposals, strict=True), key=lambda pair: -pair[0]):
        if score >= LEAST_PROBABILITY * total:
            for tag in proposal.tags:
                best.setdefault(tag, Reading(tag, proposal.key, score / total))
    return list(best.values())


def _fold_of(form: str) -> int:
    return zlib.crc32(fold(form)[:4].encode()) % FOLDS
