from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.core.average_precision import average_precision
from annotation.core.precision import ECONOMIC, UNSETTLED, Footing, Ranked, cutoffs, precision_curve

STATES = st.lists(st.integers(0, UNSETTLED), min_size=1, max_size=160)
WANTED = st.sampled_from([(1,), (2,), (3,), (4,), (5,), ECONOMIC])


def unsampled(states):
    return Ranked(np.array(states), np.zeros(len(states), dtype=int), np.zeros(len(states), dtype=bool))


def whole(ranked):
    return precision_curve(ranked, [len(ranked.states)])[0]


def plain_average_precision(hits):
    precisions = [sum(hits[:rank]) / rank for rank, hit in enumerate(hits, 1) if hit]
    return sum(precisions) / max(len(precisions), 1)


def sampled_below(truth, top, size, random):
    """The top is labelled in full, and `size` terms at random from the rest."""
    ranks = np.arange(len(truth))
    is_sampled = np.isin(ranks, random.choice(ranks[top:], size, replace=False))
    return Ranked(np.where((ranks < top) | is_sampled, truth, 0), (ranks >= top).astype(int), is_sampled)


@given(STATES, WANTED)
def test_precision_equals_a_brute_force_count(states, wanted):
    points = precision_curve(unsampled(states), cutoffs(len(states)))
    assert points[-1].n == len(states)
    for point in points:
        top = states[: point.n]
        labelled = [state for state in top if 1 <= state <= 5]
        hits = sum(state in wanted for state in top)
        share = point.share(wanted)
        assert [point.count(state) for state in range(7)] == [top.count(state) for state in range(7)]
        assert share.value == (hits / len(labelled) if labelled else None)
        assert (share.low, share.high) == (hits / point.n, (hits + len(top) - len(labelled)) / point.n)
        assert point.footing == (Footing.COUNTED if labelled == top else Footing.BOUNDED)


@given(st.lists(st.integers(0, UNSETTLED), min_size=1, max_size=12).filter(lambda s: set(s) - {0, 6}))
def test_average_precision_is_bounded_by_every_way_to_fill_the_gaps(states):
    options = [(False, True) if state in (0, UNSETTLED) else (state in ECONOMIC,) for state in states]
    possible = [plain_average_precision(hits) for hits in product(*options)]
    estimate = average_precision(np.array(states), ECONOMIC)
    assert (estimate.low, estimate.high) == pytest.approx((min(possible), max(possible)))
    labelled_only = plain_average_precision([each[0] for each in options if len(each) == 1])
    assert estimate.value == pytest.approx(np.clip(labelled_only, min(possible), max(possible)))


def test_a_malformed_candidate_counts_against_precision():
    assert whole(unsampled([1, 2, 5, 5])).share(ECONOMIC).value == 0.5


def test_the_papers_values_of_n_are_always_among_the_cutoffs():
    assert cutoffs(650) == list(range(50, 651, 50))
    assert cutoffs(1200) == [*cutoffs(650), 800, 1000, 1200]
    assert (cutoffs(25), cutoffs(0)) == ([10, 20, 25], [])


def test_a_random_sample_gives_an_unbiased_estimate_whose_interval_holds_the_truth():
    random = np.random.default_rng(0)
    truth = np.where(random.random(2000) < np.linspace(0.9, 0.1, 2000), 1, 4)
    points = [whole(sampled_below(truth, 300, 100, random)) for _ in range(300)]
    shares, true = [point.share(ECONOMIC) for point in points], np.mean(truth == 1)
    assert {point.footing for point in points} == {Footing.ESTIMATED}
    assert np.mean([share.value for share in shares]) == pytest.approx(true, abs=0.01)
    assert 0.92 <= np.mean([share.low <= true <= share.high for share in shares]) <= 0.99


def test_chosen_labels_beside_a_sample_do_not_pull_its_estimate():
    truth = np.tile([1, 4, 4, 4], 500)
    ranked = sampled_below(truth, 0, 200, np.random.default_rng(0))
    before = whole(ranked).share(ECONOMIC).value
    ranked.states[:800:4] = 1
    assert whole(ranked).share(ECONOMIC).value == before


def test_a_sample_that_is_mostly_unlabelled_gives_bounds_only():
    ranked = sampled_below(np.ones(500, dtype=int), 100, 50, np.random.default_rng(0))
    ranked.states[np.flatnonzero(ranked.is_sampled)[20:]] = 0
    assert whole(ranked).footing == Footing.BOUNDED


def test_a_sample_says_nothing_of_ranks_that_it_was_not_drawn_from():
    ranked = sampled_below(np.ones(500, dtype=int), 250, 50, np.random.default_rng(0))
    ranked.states[100:250] = 0
    assert whole(ranked).footing == Footing.BOUNDED


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 2), st.booleans()), min_size=120, max_size=150))
def test_an_estimate_never_leaves_what_the_labels_allow(terms):
    states, strata, is_sampled = map(np.array, zip(*terms, strict=True))
    share = whole(Ranked(states, strata, is_sampled & (strata > 0))).share(ECONOMIC)
    bounds = whole(unsampled(states)).share(ECONOMIC)
    figures = [bounds.low, share.low, share.value or share.low, share.high, bounds.high]
    assert figures == pytest.approx(sorted(figures))
