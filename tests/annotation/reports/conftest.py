import pytest

from tests.support.cast import client_of
from tests.support.reports import publish_rankings, vote


@pytest.fixture
def terms(project, panel):
    """120 ranked terms, the odd ranks single words. Frequency ranks them in reverse."""
    return publish_rankings(project, 120)


@pytest.fixture
def judged(panel, terms):
    """The top 20: ten strongly economic, four disputed, four non-economic and two malformed."""
    vote(panel, terms[:20], ["111"] * 10 + ["223"] * 3 + ["124"] + ["444"] * 4 + ["555"] * 2)


@pytest.fixture
def admin_client(admin):
    return client_of(admin)
