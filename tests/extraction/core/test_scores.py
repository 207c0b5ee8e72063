import csv
from decimal import Decimal, localcontext
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from extraction.core import scores

# The paper gives neither total, but its RF values imply their ratio.
N = 1_000_000
M = N / 5.846
LINES = Path(__file__).with_name("paper-tables.tsv").read_text(encoding="utf-8").splitlines()[1:]
ROWS = list(csv.DictReader(LINES, delimiter="\t"))
MISPRINTED = {"ΟΤΕ", "διευθύνων", "ισοτιμία"}


def counts(row, smoothing):
    return (np.array([int(row[name]) + smoothing]) for name in ("domain_count", "reference_count"))


def table(number):
    rows = [row for row in ROWS if row["table"] == number and row["term"] not in MISPRINTED]
    return pytest.mark.parametrize("row", rows, ids=[row["term"] for row in rows])


@table("1")
def test_table_1_is_unsmoothed_where_the_reference_has_the_term(row):
    smoothing = 0 if int(row["reference_count"]) else 0.5
    assert scores.log_likelihood(*counts(row, smoothing), N, M)[0] == pytest.approx(
        float(row["llr"]), abs=0.2
    )
    if row["rf"]:
        assert scores.relative_frequency(*counts(row, 0), N, M)[0] == pytest.approx(
            float(row["rf"]), abs=0.01
        )


@table("2")
def test_table_2_is_smoothed_and_prints_half_the_llr(row):
    assert scores.relative_frequency(*counts(row, 0.5), N, M)[0] == pytest.approx(float(row["rf"]), rel=0.01)
    assert scores.log_likelihood(*counts(row, 0.5), N, M)[0] / 2 == pytest.approx(
        float(row["llr"]), rel=0.005
    )


@pytest.mark.parametrize(
    ("a", "b", "n", "m"), [(3, 1, 10**12, 10**12), (1001, 100, 10**13, 10**12), (5, 0, 9, 7)]
)
def test_llr_equals_the_papers_formula_worked_to_sixty_digits(a, b, n, m):
    def f(x):
        return Decimal(x) * Decimal(x).ln() if x else 0

    with localcontext(prec=60):
        exact = 2 * (f(a) + f(b) + f(n - a) + f(m - b) - f(a + b) - f(n) - f(m) - f(n + m - a - b) + f(n + m))
    llr = scores.log_likelihood(np.array([float(a)]), np.array([float(b)]), float(n), float(m))
    assert llr[0] == pytest.approx(float(exact), rel=1e-7)


def test_llr_is_finite_when_smoothing_lifts_a_count_above_its_total():
    assert np.isfinite(scores.log_likelihood(np.array([2.5, 1002]), np.array([0.5, 1000]), 2, 3)).all()


def test_chi_square_is_pearsons_with_the_direction_as_its_sign():
    expected = chi2_contingency([[30, 970], [10, 1990]], correction=False).statistic
    assert scores.chi_square(np.array([30.0]), np.array([10.0]), 1000, 2000)[0] == pytest.approx(expected)
    assert scores.chi_square(np.array([10.0]), np.array([30.0]), 2000, 1000)[0] == pytest.approx(-expected)


def test_simple_maths_adds_one_to_each_frequency_per_million():
    assert scores.simple_maths(np.array([18.0]), np.array([4.0]), 2e6, 1e6)[0] == pytest.approx(10 / 5)


def test_tf_idf_favours_the_term_of_fewer_documents():
    assert scores.tf_idf(np.array([10.0, 10.0]), np.array([1, 7]), 7) == pytest.approx(10 * np.log([8, 2]))


def test_c_value_takes_off_the_mean_count_of_the_longer_terms():
    assert scores.c_value(np.array([10.0]), np.array([2]), np.array([4.0]))[0] == pytest.approx(
        np.log2(2.1) * 6
    )
