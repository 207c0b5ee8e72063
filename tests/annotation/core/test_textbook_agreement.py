"""Published rating data, and the coefficients printed beside them. Each word is a unit; 0 is no rating."""

import numpy as np
import pytest

from annotation.core.agreement import alpha, fleiss_kappa, gwet_ac
from annotation.core.estimate import Z_95
from annotation.core.patterns import patterns_of
from annotation.core.raters import cohen_kappa

# Krippendorff (2011), "Computing Krippendorff's Alpha-Reliability"; also Gwet (2014), cac.raw4raters.
KRIPPENDORFF = "1101 2232 3333 3333 2222 1234 4444 1121 2222 0555 0011 0030"
# Fleiss (1971), Psychological Bulletin 76(5), p. 379.
FLEISS = """
    444444 222555 233335 555555 222444 113333 333355 113334 114444 555555
    144444 124444 222333 144444 224445 333335 111455 111112 224444 133555
    555555 244444 224555 114444 144445 222224 111155 224444 133333 555555
"""
# Gwet (2014), cont3x3abstractors.
ABSTRACTORS = np.array([[13, 0, 0], [0, 20, 7], [0, 4, 56]])
# A SAS printout, reproduced in statsmodels' test_inter_rater.py. One rater never uses class 1.
SAS = np.array([[0, 4, 1], [0, 8, 0], [0, 1, 5]])


def from_units(units):
    return patterns_of(np.array([[int(digit) for digit in unit] for unit in units.split()]), classes=5)


def from_table(table):
    units = [(row + 1, column + 1) for (row, column), count in np.ndenumerate(table) for _ in range(count)]
    return patterns_of(np.array(units), classes=3)


def standard_error(estimate):
    return (estimate.value - estimate.low) / Z_95


@pytest.mark.parametrize(
    ("level", "published", "places"), [("nominal", 0.74342, 5), ("ordinal", 0.815, 3), ("interval", 0.849, 3)]
)
def test_alpha_matches_krippendorffs_example(level, published, places):
    estimate = alpha(from_units(KRIPPENDORFF), level)
    assert round(estimate.value, places) == published
    assert estimate.terms == 11


def test_gwets_coefficients_match_his_example_with_missing_ratings():
    patterns = from_units(KRIPPENDORFF)
    assert round(fleiss_kappa(patterns).value, 5) == 0.76117
    assert round(gwet_ac(patterns, "plain").value, 5) == 0.77544
    assert round(standard_error(gwet_ac(patterns, "plain")), 5) == 0.14295
    observed, chance = 0.9753788, 0.7137044
    assert gwet_ac(patterns, "quadratic").value == pytest.approx((observed - chance) / (1 - chance), abs=1e-6)
    assert round(gwet_ac(patterns, "quadratic").value, 3) == 0.914


def test_kappa_matches_fleiss_diagnoses():
    assert round(fleiss_kappa(from_units(FLEISS)).value, 7) == 0.4302445


def test_two_abstractors_match_gwets_table():
    assert round(cohen_kappa(ABSTRACTORS, "plain").value, 7) == 0.7964094
    assert round(cohen_kappa(ABSTRACTORS, "quadratic").value, 7) == 0.8921569
    assert round(gwet_ac(from_table(ABSTRACTORS), "plain").value, 7) == 0.8493305
    assert round(gwet_ac(from_table(ABSTRACTORS), "quadratic").value, 7) == 0.9402369


def test_cohens_kappa_and_its_interval_match_sas_when_a_rater_skips_a_class():
    linear = cohen_kappa(SAS, "linear")
    assert round(cohen_kappa(SAS, "plain").value, 4) == 0.4842
    figures = [linear.value, standard_error(linear), linear.low, linear.high]
    assert [round(figure, 4) for figure in figures] == [0.4701, 0.1457, 0.1845, 0.7558]
