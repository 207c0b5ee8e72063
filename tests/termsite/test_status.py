import errno
import sqlite3

import pytest
from django.db import OperationalError

from annotation.views import projects
from extraction.disk import is_disk_full
from tests.support.cast import client_of


def test_health_needs_no_sign_in_and_tells_nothing_else(client, project):
    assert client.get("/health/").json() == {"database": True, "disk": True}


def test_a_full_sqlite_file_is_recognised_through_djangos_wrapper(tmp_path):
    database = sqlite3.connect(tmp_path / "small")
    database.executescript("PRAGMA max_page_count = 3; CREATE TABLE labels (label)")
    with pytest.raises(sqlite3.OperationalError) as raised:
        database.execute("INSERT INTO labels VALUES (zeroblob(100000))")
    wrapped = OperationalError()
    wrapped.__cause__ = raised.value
    assert is_disk_full(wrapped)


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (OSError(errno.ENOSPC, "No space"), 507, "disk is full"),
        (ValueError("a secret"), 500, "tell your admin"),
    ],
)
def test_a_failure_gets_a_plain_page(project, admin, monkeypatch, error, status, words):
    def fail(project):
        raise error

    monkeypatch.setattr(projects, "classes_of", fail)
    client = client_of(admin)
    client.raise_request_exception = False
    response = client.get(project.get_absolute_url())
    assert response.status_code == status
    assert words in response.text
    assert "a secret" not in response.text


def test_pages_are_neither_cached_nor_allowed_inline_scripts(client, db):
    response = client.get("/sign-in/")
    assert "no-store" in response["Cache-Control"]
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
