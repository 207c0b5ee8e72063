from itertools import permutations

import krippendorff
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from annotation.core import estimate
from annotation.core.agreement import alpha, fleiss_kappa, gwet_ac, raw_agreement, specific_agreement
from annotation.core.patterns import is_class, patterns_of
from annotation.core.raters import cohen_kappa, confusion, strictness

RATINGS = arrays(
    np.int8, st.tuples(st.integers(2, 25), st.integers(2, 5)), elements=st.integers(0, 5), fill=st.nothing()
)


def coefficients(ratings):
    patterns = patterns_of(np.array(ratings))
    alphas = [alpha(patterns, level) for level in ("ordinal", "nominal")]
    return [*alphas, fleiss_kappa(patterns), gwet_ac(patterns, "quadratic")]


def noisy_panel(random, terms):
    truth = random.integers(1, 5, (terms, 1))
    return np.clip(truth + random.choice([-1, 0, 0, 0, 1], (terms, 3)), 1, 4)


@given(RATINGS, st.sampled_from(["nominal", "ordinal", "interval"]))
def test_alpha_equals_the_krippendorff_library(ratings, level):
    value = alpha(patterns_of(ratings), level).value
    assume(value is not None)
    data = np.where(is_class(ratings), ratings, np.nan).T
    assert value == pytest.approx(krippendorff.alpha(data, None, [1, 2, 3, 4], level))


@given(RATINGS, st.randoms(use_true_random=False))
def test_the_order_of_terms_and_people_changes_no_digit(ratings, random):
    rows, columns = (random.sample(range(size), size) for size in ratings.shape)
    shuffled = ratings[rows][:, columns]
    assert coefficients(shuffled) == coefficients(ratings)
    assert strictness(shuffled) == [strictness(ratings)[column] for column in columns]


@given(RATINGS)
def test_a_malformed_flag_is_never_a_class(ratings):
    assert coefficients(ratings) == coefficients(np.where(ratings == 5, 0, ratings))


@given(RATINGS)
def test_raw_agreement_equals_a_count_of_pairs(ratings):
    pairs = [list(permutations(row[is_class(row)], 2)) for row in ratings]
    shares = [np.mean([a == b for a, b in each]) for each in pairs if each]
    assume(shares)
    raw = raw_agreement(patterns_of(ratings))
    assert (raw.value, raw.terms) == (pytest.approx(np.mean(shares)), len(shares))


@pytest.mark.parametrize(
    ("ratings", "reason"),
    [
        (np.zeros((0, 0), dtype=int), estimate.NO_VOTES),
        ([[5, 5], [0, 5]], estimate.NO_VOTES),
        ([[1, 0], [2, 0], [4, 5]], estimate.ONE_RATER),
        ([[1, 0], [0, 2], [4, 5]], estimate.NO_OVERLAP),
        ([[2, 2], [2, 2], [4, 0]], estimate.ONE_CLASS),
        ([[1, 2], [3, 0]], estimate.ONE_TERM),
    ],
)
def test_a_coefficient_without_a_meaning_is_undefined_and_says_why(ratings, reason):
    for each in coefficients(ratings):
        assert (each.value, each.low, each.high, each.reason) == (None, None, None, reason)


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ([1, 0], [0, 1], estimate.NO_OVERLAP),
        ([3, 3], [3, 3], estimate.ONE_CLASS),
        ([1], [2], estimate.ONE_TERM),
    ],
)
def test_a_pairs_kappa_is_undefined_in_the_same_cases(first, second, reason):
    kappa = cohen_kappa(confusion(np.array(first), np.array(second)), "linear")
    assert (kappa.value, kappa.reason) == (None, reason)


def test_the_interval_holds_the_true_alpha_about_nineteen_times_in_twenty():
    random = np.random.default_rng(0)
    true = alpha(patterns_of(noisy_panel(random, 100_000)), "ordinal").value
    estimates = [alpha(patterns_of(noisy_panel(random, 200)), "ordinal") for _ in range(200)]
    assert 0.9 <= np.mean([each.low <= true <= each.high for each in estimates]) <= 0.99


def test_ac2_stays_high_when_one_class_dominates():
    ordinal, _, kappa, ac2 = coefficients([[4, 4]] * 96 + [[4, 3], [3, 4]] * 2)
    assert max(ordinal.value, kappa.value) < 0 < 0.95 < ac2.value


def test_agreement_on_a_class_is_how_often_a_colleague_seconds_it():
    patterns = patterns_of(np.array([[1, 1], [1, 2], [2, 2], [2, 2], [3, 0]]))
    first = specific_agreement(patterns, (1,))
    assert (first.value, first.terms) == (pytest.approx(2 / 3), 2)
    assert specific_agreement(patterns, (1, 2)).value == 1
    assert specific_agreement(patterns, (3,)).reason == estimate.UNUSED_CLASS


def test_strictness_compares_people_only_on_the_terms_that_they_share():
    shared, alone = [[1, 1, 2], [2, 2, 4], [3, 3, 4], [1, 1, 1]], [[4, 0, 0]] * 10
    gaps = strictness(np.array(shared + alone))
    assert [(gap.value, gap.terms) for gap in gaps] == [(-0.5, 4), (-0.5, 4), (1, 4)]
