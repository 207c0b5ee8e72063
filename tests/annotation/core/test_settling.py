import pytest

from annotation.core.settling import MALFORMED, Basis, settle, spread


@pytest.mark.parametrize(
    ("votes", "decision", "expected"),
    [
        ([1, 1, 1], 3, (3, Basis.DECISION)),
        ([MALFORMED, MALFORMED, 1], None, (MALFORMED, Basis.MALFORMED)),
        ([2, 2, 2], None, (2, Basis.UNANIMOUS)),
        ([2, 2], None, (2, Basis.PROVISIONAL)),
        ([2, 2, MALFORMED], None, (2, Basis.PROVISIONAL)),
        ([1, 2, 4], None, (2, Basis.PROVISIONAL)),
        ([1, 2], None, (None, Basis.UNSETTLED)),
        ([1, 3], None, (None, Basis.UNSETTLED)),
        ([], None, (None, Basis.UNSETTLED)),
    ],
)
def test_a_panel_of_three_settles_a_class(votes, decision, expected):
    assert settle(dict(enumerate(votes)), {0, 1, 2}, decision) == expected


@pytest.mark.parametrize(
    ("votes", "expected"), [([2, 2], 0), ([1, 4, 2], 3), ([4, MALFORMED], 1), ([MALFORMED, MALFORMED], 0)]
)
def test_spread_never_takes_malformed_for_a_class(votes, expected):
    assert spread(dict(enumerate(votes))) == expected
