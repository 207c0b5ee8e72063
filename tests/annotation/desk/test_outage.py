"""Labelling at full speed against a real `termsite serve`, which is killed midway."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from django.db import connection
from playwright.sync_api import expect

from annotation.links import issue_link
from annotation.models import Link
from benchmarks.site.server import Server
from tests.support.desk import DESK, stored_labels, term_on_screen, wait_until_saved
from tests.support.ranked import numbered, publish_ranking


@pytest.fixture
def server(transactional_db, monkeypatch):
    if url := os.environ.get("DATABASE_URL"):
        monkeypatch.setenv(
            "DATABASE_URL", urlsplit(url)._replace(path=connection.settings_dict["NAME"]).geturl()
        )
    with Server() as running:
        yield running


def test_200_labels_outlast_an_offline_spell_and_a_restart(server, new_page, project, seat):
    publish_ranking(project, numbered(1, 400))
    page = new_page(base_url=f"http://127.0.0.1:{server.port}")
    page.goto(issue_link(seat.user, Link.Purpose.SIGN_IN))
    page.goto(DESK)
    typed, held = [], [0]
    # Each request for more terms lists those that the desk holds.
    page.on("request", lambda request: held.append(request.url.partition("have=")[2].count(".")))

    def type_labels(count):
        started = time.monotonic()
        for number in range(1, count + 1):
            typed.append((term_on_screen(page), 1 + len(typed) % 4))
            page.keyboard.press(str(typed[-1][1]))
            time.sleep(max(0, started + number / 10 - time.monotonic()))

    type_labels(40)
    # Only a slow machine is still fetching ahead by now.
    while max(held) < 200:
        page.wait_for_event("request")
    page.context.set_offline(True)
    type_labels(60)
    expect(page.get_by_text("There is no connection to the server")).to_be_visible()
    assert len(stored_labels(seat)) <= 40
    page.context.set_offline(False)
    type_labels(20)
    server.kill()
    type_labels(20)
    with ThreadPoolExecutor() as background:
        restart = background.submit(server.start)
        type_labels(60)
        restart.result()

    wait_until_saved(page)
    assert len(dict(typed)) == 200
    assert stored_labels(seat) == typed
