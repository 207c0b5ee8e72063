from types import SimpleNamespace

import pytest
from django.contrib.auth.models import User
from django.db import connection

from extraction import store


@pytest.mark.parametrize(("has_users", "work_between", "pause"), [(1, 0, 0.05), (1, 0.04, 0.01), (0, 0, 0)])
def test_commits_in_a_row_leave_labellers_a_gap_on_sqlite(
    transactional_db, monkeypatch, has_users, work_between, pause
):
    clock = SimpleNamespace(now=1.0, sleeps=[])
    fake_time = SimpleNamespace(monotonic=lambda: clock.now, sleep=clock.sleeps.append)
    monkeypatch.setattr(store, "time", fake_time)
    monkeypatch.setattr(store._gap, "ends_at", 0.0)
    if has_users:
        User.objects.create(username="economist")
    for _ in range(2):
        with store.short_transaction():
            clock.now += 0.1
        clock.now += work_between
    assert sum(clock.sleeps) == pytest.approx(pause if connection.vendor == "sqlite" else 0)
