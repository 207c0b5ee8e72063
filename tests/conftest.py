import os

import pytest
from hypothesis import settings

pytest_plugins = ["tests.support.cast", "tests.support.browser", "tests.support.runs"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every program that a test needs, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("TERMSITE_FORBID_SKIPS"):
        report.outcome = "failed"
    return report
