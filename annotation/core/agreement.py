"""How far a whole panel agrees."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from annotation.core.estimate import UNUSED_CLASS, Estimate, with_error
from annotation.core.patterns import Patterns

Level = Literal["nominal", "ordinal", "interval"]
Weighting = Literal["plain", "linear", "quadratic"]
Floats = NDArray[np.float64]

RESAMPLES = 1000
SEED = 1


def alpha(patterns: Patterns, level: Level) -> Estimate:
    """Krippendorff's α, with a percentile interval from resampling the terms."""
    paired = patterns.paired()
    if reason := patterns.why_undefined():
        return Estimate(paired.total, reason=reason)
    draws = np.random.default_rng(SEED).multinomial(paired.total, paired.terms / paired.total, RESAMPLES)
    (value,) = _alphas(paired, paired.terms[np.newaxis], level)
    low, high = np.quantile(_alphas(paired, draws, level), [0.025, 0.975])
    return Estimate(paired.total, float(value), float(low), float(high))


def _alphas(paired: Patterns, draws: NDArray[np.integer], level: Level) -> Floats:
    """α for each row of pattern frequencies, leaving out rows that hold a single class."""
    counts, classes = paired.counts, paired.counts.shape[1]
    # The diagonals are wrong for coincidences, but their distance is zero.
    pairs = counts[:, :, None] * counts[:, None, :] / (paired.votes - 1)[:, None, None]
    # einsum adds in one order on every machine, which a threaded matrix product doesn't.
    observed = np.einsum("dp,pjk->djk", draws.astype(float), pairs)
    totals = draws @ counts
    expected = totals[:, :, None] * totals[:, None, :] / (totals.sum(axis=1) - 1)[:, None, None]
    places = totals.cumsum(axis=1) - totals / 2 if level == "ordinal" else np.arange(classes)[np.newaxis]
    distances = 1 - np.eye(classes) if level == "nominal" else (places[:, :, None] - places[:, None, :]) ** 2
    disagreement, by_chance = ((table * distances).sum(axis=(1, 2)) for table in (observed, expected))
    return 1 - disagreement[by_chance > 0] / by_chance[by_chance > 0]


def weights(classes: int, weighting: Weighting) -> Floats:
    """The credit that each pair of classes earns, from 1 for the same class to 0."""
    steps = np.abs(np.subtract.outer(np.arange(classes), np.arange(classes))) / (classes - 1)
    return 1 - {"plain": np.ceil(steps), "linear": steps, "quadratic": steps**2}[weighting]


def raw_agreement(patterns: Patterns) -> Estimate:
    """The share of a term's pairs of votes that are the same, averaged over the terms."""
    paired = patterns.paired()
    if reason := patterns.why_no_pairs():
        return Estimate(0, reason=reason)
    agreeing = _agreeing(paired, np.eye(paired.counts.shape[1]))
    value = np.average(agreeing, weights=paired.terms)
    return with_error(paired.total, value, _error(agreeing - value, paired), limits=(0, 1))


def specific_agreement(patterns: Patterns, classes: tuple[int, ...]) -> Estimate:
    """When one person chose among these classes, how often another did too."""
    paired = patterns.split(classes).paired()
    chosen = paired.counts[:, 0]
    terms = int(paired.terms[chosen > 0].sum())
    if not terms:
        return Estimate(0, reason=patterns.why_no_pairs() or UNUSED_CLASS)
    seconded = chosen * (chosen - 1) / (paired.votes - 1)
    return Estimate(terms, float((paired.terms * seconded).sum() / (paired.terms @ chosen)))


def fleiss_kappa(patterns: Patterns) -> Estimate:
    """In Gwet's form, which allows any number of votes on a term."""
    if reason := patterns.why_undefined():
        return Estimate(patterns.paired().total, reason=reason)
    return _beyond_chance(patterns, np.eye(patterns.counts.shape[1]), _prevalence(patterns))


def gwet_ac(patterns: Patterns, weighting: Weighting) -> Estimate:
    """AC1 with plain weights, and AC2 with any other."""
    if reason := patterns.why_undefined():
        return Estimate(patterns.paired().total, reason=reason)
    classes = patterns.counts.shape[1]
    credit = weights(classes, weighting)
    chance = credit.sum() / (classes * (classes - 1)) * (1 - _prevalence(patterns))
    return _beyond_chance(patterns, credit, chance)


def _beyond_chance(patterns: Patterns, credit: Floats, class_chance: Floats) -> Estimate:
    """The coefficient and its linearised error, given the chance agreement of a vote in each class."""
    is_paired, paired_total = patterns.votes > 1, patterns.paired().total
    chances = (patterns.counts * class_chance).sum(axis=1) / patterns.votes
    chance = np.average(chances, weights=patterns.terms)
    gains = is_paired * (_agreeing(patterns, credit) - chance) / (1 - chance) * patterns.total / paired_total
    value = np.average(gains, weights=patterns.terms)
    influence = gains - value - 2 * (1 - value) * (chances - chance) / (1 - chance)
    return with_error(paired_total, value, _error(influence, patterns))


def _agreeing(patterns: Patterns, credit: Floats) -> Floats:
    counts, votes = patterns.counts, patterns.votes
    return (counts * (counts @ credit - 1)).sum(axis=1) / np.maximum(votes * (votes - 1), 1)


def _prevalence(patterns: Patterns) -> Floats:
    return np.average(patterns.counts / patterns.votes[:, None], axis=0, weights=patterns.terms)


def _error(deviations: Floats, patterns: Patterns) -> float:
    total = patterns.total
    return float(np.sqrt((patterns.terms * deviations**2).sum() / max(total * (total - 1), 1)))
