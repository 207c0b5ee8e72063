"""A real Chromium, pointed at the live test server."""

import os
import shutil
import threading
import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.core.signals import request_finished, request_started
from playwright.sync_api import expect, sync_playwright

from annotation.links import issue_link
from annotation.models import Link

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}
# In milliseconds. Only a failing test waits that long, and a busy machine should fail none.
PATIENCE = 20_000
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="session")
def chromium():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not program:
        pytest.skip("Chromium is not on PATH")
    # Playwright runs an event loop in this thread, which Django would take for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def last_requests(transactional_db):
    """Lets the live server finish a closing page's requests, which can deadlock with the flush."""
    busy = set()

    def started(**signal):
        busy.add(threading.current_thread())

    def finished(**signal):
        busy.discard(threading.current_thread())

    request_started.connect(started)
    request_finished.connect(finished)
    yield
    quiet_checks = 0
    while quiet_checks < 5:
        time.sleep(0.02)
        is_busy = any(thread.is_alive() for thread in busy - {threading.current_thread()})
        quiet_checks = 0 if is_busy else quiet_checks + 1


@pytest.fixture
def new_page(chromium, last_requests):
    """Opens pages in separate profiles, and fails the test on a script error or a blocked resource."""
    contexts, errors = [], []

    def open_page(**options):
        contexts.append(chromium.new_context(**{"viewport": LAPTOP, "locale": "en-GB", **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page_of(live_server, transactional_db, new_page):
    """`page_of(user)` is a signed-in page whose `goto` takes paths."""

    def signed_in(user, **options):
        page = new_page(base_url=live_server.url, **options)
        page.goto(issue_link(user, Link.Purpose.SIGN_IN))
        return page

    return signed_in


def accessibility_violations(page):
    options = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}
    violations = Axe().run(page, options=options).response["violations"]
    return [(violation["id"], [node["html"] for node in violation["nodes"]]) for violation in violations]
