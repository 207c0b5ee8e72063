"""A sentence claims no more than its figure shows."""

import numpy as np
import pytest
from scipy.stats import ttest_1samp

from annotation.core.estimate import Estimate
from annotation.core.raters import strictness
from annotation.reports.wording import leaning, verdict


@pytest.mark.parametrize(
    ("alpha", "words"),
    [
        (Estimate(2, 1.0, 1.0, 1.0), "Too few terms"),
        (Estimate(30, 0.1, -0.2, 0.4), "may agree no more than chance"),
        (Estimate(300, 0.1, 0.01, 0.2), "agrees more than chance"),
        (Estimate(300, 0.82, 0.78, 0.86), "also covers a weaker verdict"),
        (Estimate(300, 0.9, 0.85, 0.95), "rely on its labels"),
    ],
)
def test_the_verdict_heeds_the_interval_and_the_number_of_terms(alpha, words):
    assert words in verdict(alpha)


@pytest.mark.parametrize(
    ("gaps", "words"),
    [([1, 1], "No clear difference"), ([1, 2], "No clear difference"), ([1] * 6, "Stricter")],
)
def test_nobody_is_called_stricter_on_a_few_terms(gaps, words):
    assert leaning(strictness(np.array([[1 + gap, 1] for gap in gaps]))[0]) == words


def test_a_gaps_interval_is_students():
    gaps = [0, 1, 2, 1, 0]
    gap = strictness(np.array([[1 + each, 1] for each in gaps]))[0]
    assert (gap.low, gap.high) == pytest.approx(ttest_1samp(gaps, 0).confidence_interval())
